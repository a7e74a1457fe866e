// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/warnings.h"

#include <stdbool.h>
#include <string.h>

#include "tools/util/files.h"
#include "tools/util/text.h"

#define MARK ": warning: "

/* A header's warning comes once for each object, and ARC's driver is compiled twice. */
static void add_from(GPtrArray *warnings, const char *file)
{
	g_autoptr(GRegex) pattern = g_regex_new("^(?:\\./)*src/(\\S+?:\\d+):\\d+" MARK "(.*)$",
						G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *bytes = NULL, *text = NULL;

	if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) ||
	    g_file_test(file, G_FILE_TEST_IS_SYMLINK) ||
	    !g_file_get_contents(file, &bytes, NULL, NULL))
		return;
	text = g_utf8_make_valid(bytes, -1);
	for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *warning =
			g_match_info_expand_references(match, "\\1" MARK "\\2", NULL);

		text_add_once(warnings, warning);
	}
}

GPtrArray *warnings_read(const char *work_dir)
{
	g_autofree char *objects = g_build_filename(work_dir, "build", NULL);
	g_autoptr(GPtrArray) names = files_below(objects);
	GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);

	g_ptr_array_sort(names, text_order);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *file = g_build_filename(objects, names->pdata[i], NULL);

		if (g_str_has_suffix(file, ".warnings"))
			add_from(warnings, file);
	}
	return warnings;
}

static gboolean same_but_for_line(const void *a, const void *b)
{
	return strncmp(a, b, strcspn(a, ":") + 1) == 0 &&
	       g_str_equal(strstr(a, MARK), strstr(b, MARK));
}

void warnings_compare(const GPtrArray *before, const GPtrArray *after, GPtrArray *added)
{
	g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
	guint index;

	g_ptr_array_extend(unmatched, (GPtrArray *)before, NULL, NULL);
	for (guint i = 0; i < after->len; i++) {
		if (g_ptr_array_find_with_equal_func(unmatched, after->pdata[i], same_but_for_line,
						     &index))
			g_ptr_array_remove_index(unmatched, index);
		else
			g_ptr_array_add(added, g_strdup(after->pdata[i]));
	}
}
