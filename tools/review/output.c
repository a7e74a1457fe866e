// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/output.h"

#include <stdio.h>
#include <string.h>

#include "tools/common/command.h"
#include "tools/review/report/report.h"
#include "tools/util/colour.h"
#include "tools/util/output_file.h"

#define TEXT_REPORT "report.txt"
#define HTML_REPORT "index.html"

/* Renames an earlier report, so that nobody mails it as the result of a review that failed. */
static void set_aside(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	g_autofree char *aside = g_strconcat(path, ".old", NULL);

	if (!output_file_is_own(path))
		return;
	for (guint number = 2; !output_file_check(aside, NULL); number++) {
		g_free(aside);
		aside = g_strdup_printf("%s.old.%u", path, number);
	}
	rename(path, aside);
}

/* Named by their contents, so that none takes the place of a file that the user keeps there. */
static char *save_diff(const char *folder, guint number, const GString *diff, GError **error)
{
	g_autofree char *hash =
		g_compute_checksum_for_string(G_CHECKSUM_SHA256, diff->str, diff->len);
	g_autofree char *name = g_strdup_printf("%02u-%.6s.diff", number, hash);
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return output_file_write(path, diff->str, diff->len, error) ? g_steal_pointer(&path) : NULL;
}

static bool check(const char *folder, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return output_file_check(path, error);
}

GStrv output_prepare(const char *folder, const struct series *series, GError **error)
{
	g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

	if (!command_prepare_folder(folder, error) || !check(folder, TEXT_REPORT, error) ||
	    !check(folder, HTML_REPORT, error))
		return NULL;
	for (guint i = 0; i < series->patches->len; i++) {
		const struct series_patch *patch = series->patches->pdata[i];
		g_autofree char *path = save_diff(folder, i + 1, patch->diff, error);

		if (!path)
			return NULL;
		g_strv_builder_add(paths, path);
	}
	return g_strv_builder_end(paths);
}

static bool write_to(const char *folder, const char *name, const char *text, GError **error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return output_file_write(path, text, strlen(text), error);
}

void output_retract(const char *folder)
{
	set_aside(folder, TEXT_REPORT);
	set_aside(folder, HTML_REPORT);
}

bool output_write(const char *folder, const struct review *review, GError **error)
{
	g_autofree char *text = review_as_text(review);
	g_autofree char *html = review_as_html(review);

	colour_print(text, stdout);
	fflush(stdout);
	if (!write_to(folder, TEXT_REPORT, text, error) ||
	    !write_to(folder, HTML_REPORT, html, error))
		return false;
	fprintf(stderr, "drypmu: wrote " TEXT_REPORT " and " HTML_REPORT " in %s\n", folder);
	return true;
}
