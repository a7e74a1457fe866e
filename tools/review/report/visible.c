// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/visible.h"

bool is_hidden(gunichar c)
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

char **split_lines(const char *text)
{
	g_autofree char *trimmed = g_strchomp(g_strdup(text));

	return g_strsplit(trimmed, "\n", -1);
}
