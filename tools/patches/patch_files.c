// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/patch_files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tools/patches/git_log.h"
#include "tools/patches/mail.h"
#include "tools/patches/mailbox.h"
#include "tools/patches/series_patch.h"
#include "tools/process/output.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define GZIP_MAGIC "\x1f\x8b"
#define MAX_MIB 256
#define MAX_SIZE ((size_t)MAX_MIB << 20)

/* A pipe does not tell its size, so this reads until it is past the limit. */
static GString *read_bytes(const char *file, GError **error)
{
	g_autoptr(GString) bytes = g_string_new(NULL);
	const int fd = open(file, O_RDONLY | O_CLOEXEC);
	const bool ok = (fd >= 0 && files_read_fd(fd, bytes, MAX_SIZE)) ||
			bad_input(error, "%s", g_strerror(errno));

	if (fd >= 0)
		close(fd);
	return ok ? g_steal_pointer(&bytes) : NULL;
}

static GString *gunzip(const GString *bytes, GError **error)
{
	/* Status 141 is gzip's when head has had enough. */
	g_autofree char *command = g_strdup_printf(
		"exec 4>&1; status=$({ { gzip -dc; echo $? >&3; } | head -c %zu >&4; } 3>&1); "
		"[ $status = 0 ] || [ $status = 141 ]",
		MAX_SIZE + 1);
	const struct spawn_request request = {
		.argv = (const char *const[]){ "sh", "-c", command, NULL },
		.clean_environment = true,
	};

	return output_of(&request, bytes, error);
}

static GString *load(const char *file, GError **error)
{
	g_autoptr(GString) text = read_bytes(file, error);

	if (text && text->len <= MAX_SIZE && g_str_has_prefix(text->str, GZIP_MAGIC)) {
		g_autoptr(GString) packed = g_steal_pointer(&text);

		text = gunzip(packed, error);
	}
	if (text && text->len <= MAX_SIZE)
		return g_steal_pointer(&text);
	if (text)
		bad_input(error, "it is larger than the limit of %d MiB", MAX_MIB);
	g_prefix_error(error, "cannot read the patch %s: ", file);
	return NULL;
}

/* Undoes what an editor or a shell on Windows does to a file. */
static void normalise(GString *text)
{
	if (g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff")) {
		g_autofree char *converted = g_convert(text->str, (gssize)text->len, "UTF-8",
						       "UTF-16", NULL, NULL, NULL);

		if (converted)
			g_string_assign(text, converted);
	}
	if (g_str_has_prefix(text->str, BYTE_ORDER_MARK))
		g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
	/* Files that were concatenated have one each. */
	g_string_replace(text, "\n" BYTE_ORDER_MARK, "\n", 0);
	g_string_erase(text, 0, (gssize)strspn(text->str, "\r\n"));
	/* If only later lines end in CRLF, those CRs are part of the change. */
	if (text_matches(text->str, "\\A[^\n]*\r\n"))
		text_strip_cr(text);
}

static bool is_blank(const GString *text)
{
	return strspn(text->str, " \t\r\n") == text->len;
}

/* Takes all from @offset on out of @text. */
static GString *cut_off(GString *text, size_t offset)
{
	GString *rest = g_string_new_len(text->str + offset, (gssize)(text->len - offset));

	g_string_truncate(text, offset);
	return rest;
}

/* A file is plain text, then commits, then mails. Most have only one of these. */
static bool read_parts(GPtrArray *patches, GString *text, const char *file, GError **error)
{
	g_autoptr(GString) mails = cut_off(text, mailbox_find_start(text));
	g_autoptr(GString) commits = cut_off(text, git_log_find_start(text));
	g_autofree char *title = g_path_get_basename(file);
	g_autofree char *top = g_strdup_printf("the text above the first %s in %s",
					       commits->len ? "commit" : "mail", file);

	if (!mails->len && !commits->len)
		g_ptr_array_add(patches, series_patch_new(file, title, NULL, text));
	else if (!is_blank(text))
		g_ptr_array_add(patches, series_patch_new(top, title, NULL, text));
	if (commits->len)
		git_log_read(patches, commits);
	return !mails->len || mail_read(patches, mails, file, error);
}

static bool read_file(GPtrArray *patches, const char *file, bool is_named, GError **error)
{
	g_autoptr(GString) text = load(file, error);
	size_t length;

	if (!text)
		return false;
	normalise(text);
	if (is_named && is_blank(text))
		return bad_input(error,
				 "the patch %s is empty; make one with git format-patch or diff -u",
				 file);
	length = text->len;
	if (!read_parts(patches, text, file, error))
		return false;
	if (is_named && text->len == length &&
	    !series_patch_has_diff(patches->pdata[patches->len - 1]))
		return bad_input(
			error,
			"%s is not a patch, or is damaged; make one with git format-patch or "
			"diff -u",
			file);
	return true;
}

static int by_name(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* "cur" and "new" are where a maildir has its mails. */
static bool read_folder(GPtrArray *patches, const char *folder, GError **error)
{
	g_autoptr(GPtrArray) names = files_names_in(folder);

	g_ptr_array_sort(names, by_name);
	for (unsigned int i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);
		bool ok = true;

		if (name[0] == '.' || g_str_has_suffix(name, "~"))
			continue;
		if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
			ok = read_file(patches, path, false, error);
		else if (g_str_equal(name, "cur") || g_str_equal(name, "new"))
			ok = read_folder(patches, path, error);
		if (!ok)
			return false;
	}
	return true;
}

bool patch_files_read(GPtrArray *patches, const char *path, GError **error)
{
	unsigned int first = patches->len;

	if (g_file_test(path, G_FILE_TEST_IS_DIR) ? !read_folder(patches, path, error)
						  : !read_file(patches, path, true, error))
		return false;
	for (unsigned int i = first; i < patches->len && patches->len - first > 1; i++)
		((struct series_patch *)patches->pdata[i])->mailbox = g_strdup(path);
	return true;
}
