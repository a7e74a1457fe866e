// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/linking.h"

#include "tools/patches/diff.h"
#include "tools/util/text.h"

/* driver/remember-base writes a line "build/FILE.o SYMBOL" for each definition. */
#define EARLIER_SYMBOLS "drypmu/earlier-symbols"
/* driver/runner.mk lists those of them that are still used and no longer defined. */
#define LOST_SYMBOLS "build/lost"

static bool is_built(const struct work *work, const char *path)
{
	/* driver/runner.mk compiles ARC's files once for each of its two ISAs. */
	static const char *const suffixes[] = { ".o", ".arcv2.o", ".arc700.o" };

	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		g_autofree char *object = g_strconcat("build/", path, suffixes[i], NULL);

		if (work_has(work, object))
			return true;
	}
	return false;
}

static bool was_built(const char *earlier, const char *path)
{
	g_autofree char *object = g_strconcat("build/", path, ".", NULL);

	return strstr(earlier, object) != NULL;
}

/* Of the files that the patches leave as C and that are not built, the first that @fits. */
static const struct diff_file *find_unbuilt(const struct work *work, const struct patches *patches,
					    bool (*fits)(const struct diff_file *, const char *),
					    const char *argument)
{
	for (guint i = 0; i < patches->list->len; i++) {
		const GPtrArray *files = ((const struct patch *)patches->list->pdata[i])->files;

		for (guint j = 0; j < files->len; j++) {
			const struct diff_file *file = files->pdata[j];

			if (file->new_path && g_str_has_suffix(file->new_path, ".c") &&
			    !is_built(work, file->new_path) && fits(file, argument))
				return file;
		}
	}
	return NULL;
}

static bool defines(const struct diff_file *file, const char *symbol)
{
	g_autofree char *word = g_regex_escape_string(symbol, -1);
	g_autofree char *definition =
		g_strdup_printf("^\\+(?!static |extern )(?=[A-Za-z_]).*\\b%s\\b", word);

	return text_matches(file->text->str, definition);
}

static bool moves_built_file(const struct diff_file *file, const char *earlier)
{
	return file->old_path && !g_str_equal(file->old_path, file->new_path) &&
	       was_built(earlier, file->old_path);
}

bool linking_check(const struct work *work, const struct patches *patches, const char *release,
		   GError **error)
{
	g_autofree char *earlier = work_read(work, EARLIER_SYMBOLS);
	g_autofree char *lost = work_read(work, LOST_SYMBOLS);
	g_auto(GStrv) lines = g_strsplit(lost ? lost : "", "\n", -1);
	const struct diff_file *moved =
		earlier ? find_unbuilt(work, patches, moves_built_file, earlier) : NULL;

	if (moved) {
		g_autofree char *to = text_printable(moved->new_path);

		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_CANNOT_BUILD,
			    "the patches move %s to %s, which drypmu does not build",
			    moved->old_path, to);
		return false;
	}
	for (char **line = lines; *line; line++) {
		g_autofree char *symbol = text_find(*line, "^([A-Za-z0-9_]+)$");

		if (!symbol || find_unbuilt(work, patches, defines, symbol))
			continue;
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_PATCH_BREAKS_BUILD,
			    "Linux %s would not link with the patches: %s is still used, but no "
			    "longer defined",
			    release, symbol);
		return false;
	}
	return true;
}
