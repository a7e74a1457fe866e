// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/hunks.h"

#include <string.h>

#include "tools/gcov/lines.h"
#include "tools/gcov/safe_read.h"
#include "tools/gcov/tokens.h"
#include "tools/patches/diff.h"
#include "tools/review/model.h"
#include "tools/util/text.h"

static char *note_on(const struct diff_file *from)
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
	unsigned int old = 0, new = 0;

	for (char **next = texts; *next; next++) {
		struct changed_line line = { .sign = **next };

		if (!line.sign || !strchr(" +-@", line.sign))
			continue;
		if (line.sign == '@') {
			old = g_ascii_strtoull(*next + strlen("@@ -"), NULL, 10);
			new = g_ascii_strtoull(strchr(*next, '+'), NULL, 10);
		} else {
			line.number = line.sign == '-' ? old : new;
			old += line.sign != '+';
			new += line.sign != '-';
		}
		line.status = line.sign == '+' ? LINE_NOT_COMPILED : LINE_NO_CODE;
		line.text = g_utf8_make_valid(*next + (line.sign != '@'), -1);
		g_array_append_val(lines, line);
	}
}

static struct changed_line *line_at(const struct changed_file *file, guint index)
{
	return &g_array_index(file->lines, struct changed_line, index);
}

/* Is the removed line at @index followed by no added code? */
static bool is_unreplaced(const struct changed_file *file, guint index)
{
	if (line_at(file, index)->sign != '-')
		return false;
	for (; index < file->lines->len && strchr("+-", line_at(file, index)->sign); index++)
		if (line_at(file, index)->sign == '+' && line_at(file, index)->status > LINE_FRAME)
			return false;
	return true;
}

bool hunks_read(struct review_patch *patch, const GString *diff, GError **error)
{
	g_autoptr(GPtrArray) files = diff_parse(diff, error);

	for (guint i = 0; files && i < files->len; i++) {
		const struct diff_file *from = files->pdata[i];
		struct changed_file *file = review_add_file(patch);

		file->path =
			g_utf8_make_valid(from->new_path ? from->new_path : from->old_path, -1);
		file->note = note_on(from);
		file->old_path = g_utf8_make_valid(from->old_path ?: from->new_path, -1);
		read_lines(file->lines, from->text->str);
	}
	return files != NULL;
}

static const char *path_of(const struct changed_file *file, char sign)
{
	return sign == '-' ? file->old_path : file->path;
}

static bool is_build_file(const struct changed_file *file, const GPtrArray *objects)
{
	const char *name = strrchr(file->path, '/') ? strrchr(file->path, '/') + 1 : file->path;

	if (!g_regex_match_simple("^(Makefile|Kbuild|Kconfig)", name, 0, 0))
		return false;
	for (guint i = 0; objects && i < objects->len; i++)
		if (!strncmp(((const struct object *)objects->pdata[i])->name, file->path,
			     name - file->path))
			return true;
	return false;
}

struct built_files hunks_count_built(const struct review_patch *patch,
				     const struct kernel_build *build)
{
	g_autoptr(GPtrArray) objects = objects_read(build, NULL);
	struct built_files count = { 0 };

	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *file = patch->files->pdata[i];
		const char *const paths[] = { file->path, NULL };
		g_autoptr(GPtrArray) holding = objects ? objects_holding(objects, paths) : NULL;

		count.sources += !holding || holding->len;
		count.makefiles += is_build_file(file, objects);
	}
	return count;
}

bool hunks_is_unmeasured(const struct changed_file *file, const struct kernel_build *build)
{
	g_autofree char *object = g_strconcat(build->work_dir, "/build/", file->path, ".o", NULL);
	g_autofree char *graph = g_strconcat(build->work_dir, "/build/", file->path, ".gcno", NULL);

	return g_file_test(object, G_FILE_TEST_EXISTS) && !g_file_test(graph, G_FILE_TEST_EXISTS);
}

/* Do the lines from @first to @end that this side has stand in @source from the line @number on? */
static bool stands_at(const struct changed_file *file, guint first, guint end, char sign,
		      char **source, guint source_lines, gint64 number)
{
	for (guint i = first; i < end; i++) {
		const struct changed_line *line = line_at(file, i);

		if (line->sign != ' ' && line->sign != sign)
			continue;
		if (number < 1 || number > source_lines ||
		    !g_str_equal(source[number++ - 1], line->text))
			return false;
	}
	return true;
}

/* As git does, at the nearest place that fits. The context keeps the numbers of the new file. */
static void locate_hunk(const struct changed_file *file, guint heading, guint end, char sign,
			char **source)
{
	const guint64 stated =
		g_ascii_strtoull(strchr(line_at(file, heading)->text, sign) + 1, NULL, 10);
	const guint count = g_strv_length(source);

	for (gint64 step = 0; step <= 2 * (gint64)count + 2; step++) {
		const gint64 start =
			(gint64)MIN(stated, count) + (step % 2 ? (step + 1) / 2 : -step / 2);

		if (!stands_at(file, heading + 1, end, sign, source, count, start))
			continue;
		for (guint i = heading + 1; i < end; i++)
			if ((line_at(file, i)->sign == '-') == (sign == '-'))
				line_at(file, i)->number += start - stated;
		return;
	}
}

void hunks_locate(struct review_patch *patch, char sign, const struct kernel_build *build)
{
	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *file = patch->files->pdata[i];
		g_autofree char *bytes = read_source(build, path_of(file, sign));
		g_autofree char *text = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
		g_auto(GStrv) source = text ? g_strsplit(text, "\n", -1) : NULL;

		for (guint heading = 0, end = 1; source && heading < file->lines->len;
		     heading = end++) {
			while (end < file->lines->len && line_at(file, end)->sign != '@')
				end++;
			locate_hunk(file, heading, end, sign, source);
		}
	}
}

static bool has_token_at(const GArray *tokens, unsigned int number)
{
	for (guint i = 0; i < tokens->len; i++)
		if (g_array_index(tokens, struct token, i).line == number)
			return true;
	return false;
}

bool hunks_remove_code(const struct review_patch *patch, const struct kernel_build *base)
{
	bool removes = false;

	for (guint i = 0; i < patch->files->len && !removes; i++) {
		const struct changed_file *file = patch->files->pdata[i];
		g_autofree char *source = text_matches(file->old_path, "\\.[ch]\\z")
						  ? read_source(base, file->old_path)
						  : NULL;
		struct tokens tokens = tokens_read(source ?: "", NULL);

		for (guint j = 0; j < file->lines->len && !removes; j++)
			removes = is_unreplaced(file, j) &&
				  (has_token_at(tokens.code, line_at(file, j)->number) ||
				   has_token_at(tokens.macros, line_at(file, j)->number));
		tokens_clear(&tokens);
	}
	return removes;
}

bool hunks_set_statuses(struct review_patch *patch, char sign, const struct counters *counters,
			GError **error)
{
	g_autofree const char **paths = g_new0(const char *, patch->files->len + 1);
	g_autoptr(GHashTable) lines = NULL;

	for (guint i = 0; i < patch->files->len; i++)
		paths[i] = path_of(patch->files->pdata[i], sign);
	lines = lines_read(counters, paths, error);
	if (!lines)
		return false;
	for (guint i = 0; i < patch->files->len; i++) {
		const struct changed_file *file = patch->files->pdata[i];

		for (guint j = 0; j < file->lines->len; j++)
			if (sign == '+' ? line_at(file, j)->sign == '+' : is_unreplaced(file, j))
				line_at(file, j)->status =
					lines_status(lines, paths[i], line_at(file, j)->number);
	}
	return true;
}
