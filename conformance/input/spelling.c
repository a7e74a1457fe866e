// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/spelling.h"

#include <stdbool.h>
#include <string.h>

#include <glib.h>

/* What follows in a longer word is neither compared nor repeated. */
#define LONGEST_WORD 100

/* Levenshtein's distance, ignoring letter case. */
static size_t count_edits(const char *from, const char *to)
{
	const size_t length = strnlen(from, LONGEST_WORD);
	size_t row[LONGEST_WORD + 1];

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *to; to++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			const bool differs = g_ascii_tolower(from[i - 1]) != g_ascii_tolower(*to);
			const size_t by_gap = MIN(row[i], row[i - 1]) + 1;
			const size_t by_change = diagonal + differs;

			diagonal = row[i];
			row[i] = MIN(by_gap, by_change);
		}
	}
	return row[length];
}

const char *spelling_nearest(const char *word, const char *const *known)
{
	const char *nearest = NULL;
	size_t fewest = G_MAXSIZE;

	for (; known && *known; known++) {
		const size_t edits = count_edits(word, *known);

		if (edits < fewest) {
			fewest = edits;
			nearest = *known;
		}
	}
	return nearest;
}

char *spelling_complaint(const char *what, const char *word, const char *const *known)
{
	const char *nearest = spelling_nearest(word, known);

	if (!nearest)
		return g_strdup_printf("unknown %s \"%.*s\"", what, LONGEST_WORD, word);
	return g_strdup_printf("unknown %s \"%.*s\"; did you mean \"%s\"?", what, LONGEST_WORD,
			       word, nearest);
}
