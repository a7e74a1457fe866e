// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/hunks.h"

#include <string.h>

#include "tools/coverage/objects.h"
#include "tools/kernel/diff.h"
#include "tools/review/model.h"

static char *remark_on(const struct diff_file *from)
{
	g_autofree char *old_path = from->old_path ? g_utf8_make_valid(from->old_path, -1) : NULL;

	if (!from->new_path)
		return g_strdup("deleted");
	if (strstr(from->text->str, "\nGIT binary patch\n") ||
	    strstr(from->text->str, "\nBinary files "))
		return g_strdup("binary");
	if (!old_path)
		return g_strdup("new");
	return g_str_equal(from->old_path, from->new_path) ? NULL
							   : g_strconcat("from ", old_path, NULL);
}

static void read_lines(GArray *lines, const char *text)
{
	const char *first_hunk = strstr(text, "\n@@ -");
	g_auto(GStrv) texts = g_strsplit(first_hunk ? first_hunk + 1 : "", "\n", -1);
	unsigned int number = 0;

	for (char **next = texts; *next; next++) {
		struct changed_line line = { .sign = **next, .fate = LINE_NOT_COMPILED };

		if (!line.sign || !strchr(" +-@", line.sign))
			continue;
		if (line.sign == '@')
			number = g_ascii_strtoull(strchr(*next, '+'), NULL, 10);
		else if (line.sign != '-')
			line.number = number++;
		line.text = g_utf8_make_valid(*next + (line.sign != '@'), -1);
		g_array_append_val(lines, line);
	}
}

bool hunks_read(struct review_patch *patch, const GString *diff, GError **error)
{
	g_autoptr(GPtrArray) files = diff_parse(diff, error);

	for (guint i = 0; files && i < files->len; i++) {
		const struct diff_file *from = files->pdata[i];
		struct changed_file *file = review_add_file(patch);

		file->path =
			g_utf8_make_valid(from->new_path ? from->new_path : from->old_path, -1);
		file->remark = remark_on(from);
		read_lines(file->lines, from->text->str);
	}
	return files != NULL;
}

static const char **paths_of(const struct review_patch *patch)
{
	const char **paths = g_new0(const char *, patch->files->len + 1);

	for (guint i = 0; i < patch->files->len; i++)
		paths[i] = ((const struct changed_file *)patch->files->pdata[i])->path;
	return paths;
}

bool hunks_may_be_compiled(const struct review_patch *patch, const struct kernel_build *build)
{
	g_autofree const char **paths = paths_of(patch);
	g_autoptr(GPtrArray) objects = objects_read(build, NULL);
	g_autoptr(GPtrArray) holding = objects ? objects_holding(objects, paths) : NULL;

	return !holding || holding->len;
}

bool hunks_is_unmeasured(const struct changed_file *file, const struct kernel_build *build)
{
	g_autofree char *object = g_strconcat(build->work_dir, "/build/", file->path, ".o", NULL);
	g_autofree char *graph = g_strconcat(build->work_dir, "/build/", file->path, ".gcno", NULL);

	return g_file_test(object, G_FILE_TEST_EXISTS) && !g_file_test(graph, G_FILE_TEST_EXISTS);
}

bool hunks_set_fates(struct review_patch *patch, const struct counters *counters, GError **error)
{
	g_autofree const char **paths = paths_of(patch);
	struct lines *lines = lines_read(counters, paths, error);

	if (!lines)
		return false;
	for (guint i = 0; i < patch->files->len; i++) {
		GArray *changed = ((struct changed_file *)patch->files->pdata[i])->lines;

		for (guint j = 0; j < changed->len; j++) {
			struct changed_line *line = &g_array_index(changed, struct changed_line, j);

			if (line->sign == '+')
				line->fate = lines_fate(lines, paths[i], line->number);
		}
	}
	lines_free(lines);
	return true;
}
