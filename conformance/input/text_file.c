// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "conformance/input/json.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_SIZE ((size_t)TEXT_FILE_MAX_MIB << 20)

/* It reads in pieces, because the size of a pipe is unknown. Returns an errno. */
static int read_pieces(const char *path, GString *text)
{
	FILE *file = fopen(path, "rbe");
	char piece[16384];
	size_t count;
	int cause;

	if (!file)
		return errno;
	while (text->len <= MAX_SIZE && (count = fread(piece, 1, sizeof(piece), file)))
		g_string_append_len(text, piece, count);
	cause = ferror(file) ? errno : 0;
	fclose(file);
	return cause;
}

GString *text_file_read(const char *path, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const int cause = read_pieces(path, text);

	if (cause) {
		g_set_error(error, INPUT_ERROR, 0, "%s: cannot read it: %s", path,
			    g_strerror(cause));
		return NULL;
	}
	if (text->len > MAX_SIZE) {
		g_set_error(error, INPUT_ERROR, 0, "%s: larger than the limit of %d MiB; split it",
			    path, TEXT_FILE_MAX_MIB);
		return NULL;
	}
	if (g_str_has_prefix(text->str, BYTE_ORDER_MARK))
		g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
	return g_steal_pointer(&text);
}

/* With or without a byte order mark: is most of @text ASCII with a zero at offset @high of two? */
static bool is_wide(const GString *text, size_t high)
{
	size_t count = 0;

	for (size_t i = 0; i + 1 < text->len; i += 2)
		count += !text->str[i + high] && g_ascii_isprint(text->str[i + 1 - high]);
	return count > text->len / 4;
}

void text_file_narrow(GString *text)
{
	const size_t high = is_wide(text, 1);
	size_t length = 0;

	if (!high && !is_wide(text, 0))
		return;
	for (size_t i = 0; i + 1 < text->len; i += 2)
		text->str[length++] = text->str[i + high] ? '?' : text->str[i + 1 - high];
	g_string_truncate(text, length);
}
