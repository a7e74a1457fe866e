// SPDX-License-Identifier: GPL-2.0-only
#include "tools/util/markup.h"

#include <stdbool.h>
#include <string.h>

/* Control and format characters, bidirectional overrides among them. Not the tab. */
static bool is_hidden(gunichar c)
{
	switch (g_unichar_type(c)) {
	case G_UNICODE_CONTROL:
		return c != '\t';
	case G_UNICODE_FORMAT:
	case G_UNICODE_LINE_SEPARATOR:
	case G_UNICODE_PARAGRAPH_SEPARATOR:
	case G_UNICODE_UNASSIGNED:
		return true;
	default:
		return false;
	}
}

char *make_visible(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	GString *out = g_string_new(NULL);

	for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
		const gunichar c = g_utf8_get_char(next);

		if (is_hidden(c))
			g_string_append_printf(out, "<U+%04X>", c);
		else
			g_string_append_unichar(out, c);
	}
	return g_string_free(out, FALSE);
}

/* GLib leaves some hidden characters as they are, and writes others as "&#x1b;". */
static gunichar read_character(const char **text)
{
	gunichar c = g_utf8_get_char(*text);
	char *semicolon;

	if (g_str_has_prefix(*text, "&#x")) {
		c = g_ascii_strtoull(*text + strlen("&#x"), &semicolon, 16);
		*text = semicolon;
	}
	*text = g_utf8_next_char(*text);
	return c;
}

void markup(GString *out, const char *format, ...)
{
	g_autofree char *escaped = NULL;
	g_autofree char *valid = NULL;
	va_list arguments;

	va_start(arguments, format);
	escaped = g_markup_vprintf_escaped(format, arguments);
	va_end(arguments);

	valid = g_utf8_make_valid(escaped, -1);
	for (const char *next = valid; *next;) {
		const char *start = next;
		const gunichar c = read_character(&next);

		if (is_hidden(c) && c != '\n')
			g_string_append_printf(out, "&lt;U+%04X&gt;", c);
		else
			g_string_append_len(out, start, next - start);
	}
}

void markup_head(GString *out, const char *title, const char *css)
{
	markup(out,
	       "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
	       "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
	       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	       "<title>%s</title>\n<style>\n",
	       title);
	g_string_append(out, css);
	markup(out, "</style>\n</head>\n");
}
