// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/markup.h"

#include <string.h>

#include "tools/review/report/visible.h"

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
