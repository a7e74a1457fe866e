// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/series.h"

#include <string.h>

#include "tools/kernel/repository.h"
#include "tools/patches/diff.h"
#include "tools/patches/mail_thread.h"
#include "tools/patches/patch_files.h"
#include "tools/util/error.h"

void series_free(struct series *series)
{
	g_ptr_array_unref(series->all);
	g_ptr_array_unref(series->patches);
	g_ptr_array_unref(series->notes);
	g_free(series);
}

static bool is_range(const char *word)
{
	return strstr(word, "..") && !strstr(word, "../") && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool read_range(GPtrArray *patches, const char *range, struct kernel_options *options,
		       GError **error)
{
	g_autofree char *tree = repository_choose(options->kernel, error);

	if (!tree)
		return false;
	options->commit = repository_read_range(tree, range, patches, error);
	if (!options->commit)
		return false;
	g_free(options->kernel);
	options->kernel = g_steal_pointer(&tree);
	return true;
}

static bool read_word(GPtrArray *patches, const char *word, bool is_alone,
		      struct kernel_options *options, GError **error)
{
	if (!options || !is_range(word))
		return patch_files_read(patches, word, error);
	if (is_alone && !options->commit)
		return read_range(patches, word, options, error);
	return bad_input(
		error,
		"there is no file %s, and a range goes with no other patches and no --commit",
		word);
}

static void explain_nothing(const struct series *series, const char *const *words, GError **error)
{
	g_autofree char *where = g_strjoinv(", ", (char **)words);
	g_autoptr(GString) message = g_string_new(NULL);

	g_string_printf(message, "there is no patch in %s", where);
	for (unsigned int i = 0; i < series->notes->len; i++)
		g_string_append_printf(message, "\n  %s", (char *)series->notes->pdata[i]);
	bad_input(error, "%s", message->str);
}

static bool fill(struct series *series, const char *const *words, struct kernel_options *options,
		 GError **error)
{
	for (const char *const *word = words; *word; word++)
		if (!read_word(series->all, *word, !words[1], options, error))
			return false;
	g_ptr_array_extend_and_steal(series->patches, mail_thread_pick(series->all, series->notes));
	for (unsigned int i = 0; i < series->patches->len; i++) {
		const struct series_patch *patch = series->patches->pdata[i];

		if (patch->damage)
			return bad_input(error, "%s %s", patch->name, patch->damage->message);
	}
	if (!series->patches->len)
		explain_nothing(series, words, error);
	return series->patches->len;
}

struct series *series_read(const char *const *words, struct kernel_options *options, GError **error)
{
	struct series *series = g_new(struct series, 1);
	g_autoptr(GError) failure = NULL;

	series->all = g_ptr_array_new_with_free_func((GDestroyNotify)series_patch_free);
	series->patches = g_ptr_array_new();
	series->notes = g_ptr_array_new_with_free_func(g_free);
	if (fill(series, words, options, &failure))
		return series;
	kernel_error_propagate(error, failure);
	series_free(series);
	return NULL;
}

bool series_patch_is_built(const struct series_patch *patch)
{
	g_autoptr(GPtrArray) files = diff_parse(patch->diff, NULL);

	return files && diff_touches_subset(files);
}
