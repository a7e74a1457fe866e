// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/mailbox.h"

#include <string.h>

#include "tools/util/text.h"

#define SEPARATOR "From drypmu Thu Jan  1 00:00:00 1970\n"

char *mailbox_headers(const char *mail)
{
	const char *end = mail;

	while ((end = strchr(end, '\n')) && !g_str_has_prefix(end, "\n\n") &&
	       !g_str_has_prefix(end, "\n\r\n"))
		end++;
	return end ? g_strndup(mail, end - mail + 1) : g_strdup(mail);
}

static const char *next_line(const char *line)
{
	const char *end = strchrnul(line, '\n');

	return *end ? end + 1 : end;
}

/* The line that starts a mail in a mailbox. */
static bool is_separator(const char *line)
{
	g_autofree char *copy =
		g_str_has_prefix(line, "From ") ? g_strndup(line, next_line(line) - line) : NULL;

	return copy && text_matches(copy, "\\d:\\d\\d");
}

static bool is_header(const char *line)
{
	const size_t name = strspn(line, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");

	return g_ascii_isalpha(*line) && line[name] == ':';
}

static bool has_name(const char *header, const char *name)
{
	return !g_ascii_strncasecmp(header, name, strlen(name));
}

/* Whether a mail's headers start at @line. Sets @end to the line after what was looked at. */
static bool starts_mail(const char *line, const char **end)
{
	const bool separated = is_separator(line);
	bool has_author = false, has_subject = false;

	*end = next_line(line);
	if (separated)
		line = *end;
	if (!is_header(line))
		return false;
	for (; is_header(line) || *line == ' ' || *line == '\t'; line = next_line(line)) {
		has_author |= has_name(line, "From:");
		has_subject |= has_name(line, "Subject:");
	}
	*end = line;
	return has_subject && (has_author || separated);
}

/* At the very start of a file, a From: or a Subject: header is enough. */
static bool is_mail(const GString *text)
{
	g_autofree char *headers = mailbox_headers(text->str);

	return text_matches(headers, "\\A(From |[!-9;-~]+:)") &&
	       text_matches(headers, "(?i)^(From|Subject):") &&
	       !text_matches(headers, "^@@ -|\nFrom ");
}

size_t mailbox_find_start(const GString *text)
{
	const char *end;

	if (is_mail(text))
		return 0;
	for (const char *line = text->str; *line; line = end)
		if (starts_mail(line, &end))
			return line - text->str;
	return text->len;
}

/* A reply quotes other mails, and a mail with parts may have them as attachments. */
static bool may_hold_mails(const char *mail)
{
	g_autofree char *headers = mailbox_headers(mail);

	return text_matches(headers,
			    "(?i)^Content-Type:\\s*multipart/|^Subject:\\s*" MAIL_IS_REPLY);
}

GString *mailbox_add_separators(const GString *text)
{
	GString *mailbox = g_string_new(NULL);
	bool in_mailbox = false, holds_mails = false, has_diff = false;
	const char *line = text->str, *end;

	for (; *line; line = end) {
		const bool separated = is_separator(line);
		const bool has_headers = starts_mail(line, &end);

		if (line == text->str || (separated && in_mailbox) ||
		    (has_headers && has_diff && !holds_mails)) {
			g_string_append(mailbox, separated ? "" : SEPARATOR);
			in_mailbox |= separated;
			holds_mails = may_hold_mails(line);
			has_diff = false;
		} else if (separated) {
			g_string_append_c(mailbox, '>');
		}
		has_diff |= g_str_has_prefix(line, "@@ -");
		g_string_append_len(mailbox, line, end - line);
	}
	/* What follows a null byte. */
	return g_string_append_len(mailbox, line, text->str + text->len - line);
}
