// SPDX-License-Identifier: GPL-2.0-only
/* Writes NAME.txt and NAME.html for each sample review, in the current folder. */
#include <stdlib.h>

#include "tools/review/report/report.h"
#include "tools/tests/review/report/sample.h"

static void write_file(const char *name, const char *suffix, char *contents)
{
	g_autofree char *path = g_strconcat(name, suffix, NULL);
	g_autoptr(GError) error = NULL;

	if (!g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_NONE, 0666, &error)) {
		g_printerr("%s\n", error->message);
		exit(EXIT_FAILURE);
	}
	g_free(contents);
}

static void write_sample(const char *name, const struct review *review)
{
	write_file(name, ".txt", review_as_text(review));
	write_file(name, ".html", review_as_html(review));
}

int main(void)
{
	g_autofree char *all = g_strjoinv(" ", (char **)hostile_texts);

	write_sample("series", sample_series());
	write_sample("hostile", sample_hostile(all));
	for (int i = 0; hostile_texts[i]; i++) {
		g_autofree char *name = g_strdup_printf("hostile-%d", i);

		write_sample(name, sample_hostile(hostile_texts[i]));
	}
	return EXIT_SUCCESS;
}
