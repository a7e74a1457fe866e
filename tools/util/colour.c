// SPDX-License-Identifier: GPL-2.0-only
#include "tools/util/colour.h"

#include <glib.h>
#include <stdbool.h>
#include <unistd.h>

#include "tools/util/text.h"

#define RED "\033[1;31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define PLAIN "\033[m"

/* The first pattern that matches a line gives its colour. */
static const struct {
	const char *pattern;
	const char *colour;
} headings[] = {
	{ "^ *(FAIL|ERROR) |^New failures: [0-9]", RED },
	{ "^(KNOWN|SKIP|NOT CHECKED) ", YELLOW },
	{ "^[1-9][0-9]* passed, 0 failed", GREEN },
	{ "^[0-9]+ passed, [1-9]", RED },
};

static bool is_wanted(FILE *stream)
{
	return isatty(fileno(stream)) && !getenv_or("NO_COLOR", NULL) &&
	       g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void print_line(const char *line, FILE *stream)
{
	for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
		if (g_regex_match_simple(headings[i].pattern, line, G_REGEX_RAW, 0)) {
			fprintf(stream, "%s%s" PLAIN, headings[i].colour, line);
			return;
		}
	}
	fputs(line, stream);
}

void colour_print(const char *report, FILE *stream)
{
	g_auto(GStrv) lines = NULL;

	if (!is_wanted(stream)) {
		fputs(report, stream);
		return;
	}
	lines = g_strsplit(report, "\n", -1);
	for (char **line = lines; *line; line++) {
		print_line(*line, stream);
		if (line[1])
			fputc('\n', stream);
	}
}
