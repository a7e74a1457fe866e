// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/mail.h"

#include <string.h>

#include "tools/patches/git.h"
#include "tools/patches/mailbox.h"
#include "tools/patches/series_patch.h"
#include "tools/process/temp_cleaner.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/text.h"

#define PREFIXES "(?i)\\A\\s*((?:" MAIL_TAG "|" MAIL_REPLY "|" MAIL_FORWARD ")*)"

/* Returns lines such as "Subject: ...", and leaves all from the diff on in the file "patch". */
static GString *decode(const GString *mail, const char *scratch, GError **error)
{
	g_autofree char *message = g_build_filename(scratch, "message", NULL);
	g_autofree char *diff_file = g_build_filename(scratch, "patch", NULL);
	GString *summary = git_output(NULL, mail, NULL, "mailinfo", "-k", message, diff_file, NULL);

	/* If the charset is unknown or wrong, retry without conversion: the diff needs none. */
	return summary ? summary
		       : git_output(NULL, mail, error, "mailinfo", "-k", "-n", message, diff_file,
				    NULL);
}

static char *field(const GString *summary, const char *name)
{
	g_autofree char *pattern = g_strdup_printf("(?:\\A|\n)%s: ([^\n]*)", name);
	char *value = text_find(summary->str, pattern);

	return value ? value : g_strdup("");
}

static char *author_in(const GString *summary)
{
	g_autofree char *name = field(summary, "Author");
	g_autofree char *address = field(summary, "Email");

	return *address ? g_strdup_printf("%s <%s>", name, address) : NULL;
}

static unsigned int number_in(const char *tags, const char *pattern)
{
	g_autofree char *digits = text_find(tags, pattern);

	return digits ? g_ascii_strtoull(digits, NULL, 10) : 1;
}

static void read_tags(struct series_patch *patch, const char *subject)
{
	g_autofree char *tags = text_find(subject, PREFIXES);

	patch->is_mail = true;
	patch->is_reply = text_matches(tags, "(?i)\\A" MAIL_IS_REPLY);
	patch->is_notice = text_matches(tags, "\\[tip: ?\\w");
	/* The "v6.1" of a backport is no version of the series, and b4 writes "v1->v2". */
	patch->version = number_in(tags, "(?i)(?:\\b|patch|rfc)v(\\d{1,3})(?![.\\d]|->)");
	patch->number = number_in(tags, "(?<![.\\d])(\\d{1,4}) ?/ ?\\d{1,4}(?![.\\d])");
	patch->total = number_in(tags, "(?<![.\\d])\\d{1,4} ?/ ?(\\d{1,4})(?![.\\d])");
}

/* A line "Subject:" at the top of the body gives the title, but the mail's own has the tags. */
static char *outer_subject(const char *headers, const char *scratch, GError **error)
{
	g_autofree char *header = text_find(headers, "(?i)^(Subject:[^\n]*(\n[ \t][^\n]*)*)");
	g_autoptr(GString) alone = g_string_append(g_string_new(header), "\n\n");
	g_autoptr(GString) summary = decode(alone, scratch, error);

	return summary ? field(summary, "Subject") : NULL;
}

static void refuse_flowed(struct series_patch *patch, const char *headers)
{
	if (!series_patch_has_diff(patch) || !text_matches(headers, "(?i)[;\\s]format=\"?flowed"))
		return;
	g_clear_error(&patch->damage);
	bad_input(&patch->damage,
		  "was sent as format=flowed, which damages white space; ask for it again "
		  "through git send-email");
}

static struct series_patch *read_mail(const GString *mail, const char *file, const char *scratch,
				      GError **error)
{
	g_autofree char *diff_file = g_build_filename(scratch, "patch", NULL);
	g_autofree char *headers = mailbox_headers(mail->str);
	g_autofree char *subject = outer_subject(headers, scratch, error);
	g_autoptr(GString) summary = subject ? decode(mail, scratch, error) : NULL;
	g_autoptr(GString) body = summary ? files_read(diff_file, error) : NULL;
	g_autofree char *inner_subject = NULL;
	g_autofree char *prefixes = NULL;
	g_autofree char *author = NULL;
	g_autofree char *name = NULL;
	struct series_patch *patch;
	const char *title;

	if (!body)
		return NULL;
	inner_subject = field(summary, "Subject");
	prefixes = text_find(inner_subject, PREFIXES);
	title = strstr(inner_subject, prefixes) + strlen(prefixes);
	author = author_in(summary);
	name = *subject ? g_strdup_printf("\"%s\"", subject) : g_strdup(file);

	patch = series_patch_new(name, *title ? title : file, author, body);
	patch->id = text_find(headers, "(?i)^Message-ID:\\s*(<[^>]+>)");
	patch->parent_id = text_find(headers, "(?i)^In-Reply-To:\\s*(<[^>]+>)");
	read_tags(patch, subject);
	refuse_flowed(patch, headers);
	return patch;
}

/* A mailbox may have LF on its own lines and CRLF in the mails. */
static GString *load_mail(const char *scratch, unsigned int number, GError **error)
{
	g_autofree char *file = g_strdup_printf("%s/%04u", scratch, number);
	GString *mail = files_read(file, error);

	if (mail && text_matches(mail->str, "\\A([^\n]*\n)?[^\n]*\r\n"))
		text_strip_cr(mail);
	return mail;
}

static bool split(GPtrArray *patches, const GString *text, const char *name, const char *scratch,
		  GError **error)
{
	g_autofree char *output = g_strconcat("-o", scratch, NULL);
	g_autoptr(GString) mailbox = mailbox_add_separators(text);
	g_autoptr(GString) count = git_output(NULL, mailbox, error, "mailsplit", "-b", "--mboxrd",
					      "--keep-cr", output, NULL);

	if (!count)
		return false;
	for (unsigned int i = 1; i <= g_ascii_strtoull(count->str, NULL, 10); i++) {
		g_autoptr(GString) mail = load_mail(scratch, i, error);
		struct series_patch *patch = mail ? read_mail(mail, name, scratch, error) : NULL;

		if (!patch)
			return false;
		g_ptr_array_add(patches, patch);
	}
	return true;
}

bool mail_read(GPtrArray *patches, const GString *text, const char *name, GError **error)
{
	g_autofree char *scratch = NULL;
	g_autoptr(TempCleaner) temp_cleaner =
		temp_cleaner_start_temporary("drypmu-mail-XXXXXX", &scratch, error);

	if (temp_cleaner && split(patches, text, name, scratch, error))
		return true;
	g_prefix_error(error, "cannot read the mail in %s: ", name);
	return false;
}
