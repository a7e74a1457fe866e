// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/linking.h"

#include <string.h>

#include "tools/coverage/within.h"
#include "tools/text.h"

/* How driver/list-missing defines each. */
#define MISSING_PREFIX "missing."
#define MISSING_SUFFIX ": .skip 4096"

static GStrv missing_lines(const struct stage *stage)
{
	g_autoptr(GBytes) bytes = read_file_within(stage->build->work_dir, "build/missing.s");
	g_autofree char *text =
		bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;

	return g_strsplit(text ? text : "", "\n", -1);
}

static bool file_has(const struct changed_file *file, char sign, const char *pattern)
{
	for (guint i = 0; i < file->lines->len; i++) {
		const struct changed_line *line =
			&g_array_index(file->lines, struct changed_line, i);

		if (line->sign == sign && text_matches(line->text, pattern))
			return true;
	}
	return false;
}

static bool has_line(struct review_patch *const *patches, guint count, char sign,
		     const char *pattern)
{
	for (guint i = 0; i < count; i++)
		for (guint j = 0; j < patches[i]->files->len; j++)
			if (file_has(patches[i]->files->pdata[j], sign, pattern))
				return true;
	return false;
}

/* One that is added again may have moved to a file that drypmu does not compile. */
static bool takes_away(struct review_patch *const *patches, guint count, const char *symbol)
{
	g_autofree char *word = g_regex_escape_string(symbol, -1);
	g_autofree char *definition =
		g_strdup_printf("^(?!static |extern )(?=[A-Za-z_]).*\\b%s\\b", word);

	return has_line(patches, count, '-', definition) &&
	       !has_line(patches, count, '+', definition);
}

bool linking_check(const struct stage *before, const struct stage *after,
		   struct review_patch *const *patches, guint count, GError **error)
{
	g_auto(GStrv) old = missing_lines(before), new = missing_lines(after);

	if (!*old)
		return true;
	for (char **line = new; *line; line++) {
		g_autofree char *symbol = NULL;

		if (!g_str_has_prefix(*line, MISSING_PREFIX) ||
		    !g_str_has_suffix(*line, MISSING_SUFFIX) ||
		    g_strv_contains((const char *const *)old, *line))
			continue;
		symbol = g_utf8_make_valid(*line + strlen(MISSING_PREFIX),
					   strcspn(*line + strlen(MISSING_PREFIX), ":"));
		if (!takes_away(patches, count, symbol))
			continue;
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_PATCH_BREAKS_BUILD,
			    "Linux %s would not link: %s is still used, but no longer defined",
			    after->build->release, symbol);
		return false;
	}
	return true;
}
