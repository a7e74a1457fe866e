// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/source.h"

#include <string.h>

#include "tools/util/error.h"

static void clear_source(void *source)
{
	g_free(((struct source *)source)->name);
}

static bool parse_lines(const char *text, struct line_range *lines)
{
	g_auto(GStrv) ends = g_strsplit(text, "-", 2);
	guint64 first, last;

	if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXINT, &first, NULL) ||
	    !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXINT, &last, NULL))
		return false;
	*lines = (struct line_range){ first, last };
	return true;
}

GArray *sources_parse(char **words, GError **error)
{
	g_autoptr(GArray) sources = g_array_new(false, false, sizeof(struct source));

	g_array_set_clear_func(sources, clear_source);
	for (; *words; words++) {
		const char *colon = strrchr(*words, ':');
		struct source source = { 0 };

		if (colon && (colon == *words || !parse_lines(colon + 1, &source.lines))) {
			bad_input(error, "lines read as in pt.c:428 or pt.c:428-440, not \"%s\"",
				  *words);
			return NULL;
		}
		source.name = g_strndup(*words, colon ? (size_t)(colon - *words) : strlen(*words));
		g_array_append_val(sources, source);
	}
	return g_steal_pointer(&sources);
}
