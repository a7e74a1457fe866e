// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/counters.h"

#include <string.h>

#include "conformance/harness/ending.h"
#include "tools/gcov/gcov.h"
#include "tools/gcov/objects.h"
#include "tools/gcov/safe_read.h"
#include "tools/process/temp_cleaner.h"
#include "tools/util/error.h"
#include "tools/util/files.h"

/* Both of gcov's files have, in their third word, a stamp that identifies the compilation. */
#define STAMP_OFFSET 8
#define STAMP_SIZE 4
/* The counts start with a summary of the whole program: this tag, a length and two words. */
#define SUMMARY_TAG 0xa1000000
#define SUMMARY_WORDS 4
/* One less before gcc 12. */
#define MAX_HEADER_WORDS 4

static char *staged_path(const struct counters *counters, const struct object *object,
			 const char *suffix)
{
	return g_strdup_printf("%s/%u%s", counters->staged, object->number, suffix);
}

static bool stage(const struct counters *counters, const struct object *object, const char *suffix,
		  GBytes *bytes, GError **error)
{
	g_autofree char *path = staged_path(counters, object, suffix);

	if (!bytes)
		return files_remove(path, error);
	return files_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0600,
			   error);
}

static bool make_folders(struct counters *counters, GError **error)
{
	counters->temp_cleaner =
		temp_cleaner_start_temporary("drypmu-counts-XXXXXX", &counters->folder, error);
	if (!counters->temp_cleaner)
		return false;
	counters->written = g_build_filename(counters->folder, "written", NULL);
	counters->staged = g_build_filename(counters->folder, "staged", NULL);
	if (!files_make_directory(counters->written, error) ||
	    !files_make_directory(counters->staged, error))
		return false;
	for (guint i = 0; i < counters->objects->len; i++) {
		const struct object *object = counters->objects->pdata[i];

		if (!stage(counters, object, ".gcno", object->graph, error))
			return false;
	}
	return true;
}

struct counters *counters_new(const struct kernel_build *build, bool by_case, GError **error)
{
	struct counters *counters = g_new0(struct counters, 1);

	counters->build = build;
	counters->gcov = gcov_program(error);
	if (counters->gcov)
		counters->objects = objects_read(build, error);
	if (!counters->objects || !make_folders(counters, error)) {
		counters_free(counters);
		return NULL;
	}
	counters->settings[0] = g_strconcat(ENDING_FOLDER "=", counters->written, NULL);
	counters->settings[1] = g_strdup("GCOV_PREFIX_STRIP=0");
	counters->settings[2] = by_case ? g_strdup(ENDING_BY_CASE "=1") : NULL;
	return counters;
}

void counters_free(struct counters *counters)
{
	if (!counters)
		return;
	temp_cleaner_finish(counters->temp_cleaner);
	for (char **setting = counters->settings; *setting; setting++)
		g_free(*setting);
	if (counters->objects)
		g_ptr_array_unref(counters->objects);
	g_free(counters->staged);
	g_free(counters->written);
	g_free(counters->folder);
	g_free(counters->gcov);
	g_free(counters);
}

struct runner_launcher counters_launcher(const struct counters *counters)
{
	struct runner_launcher launcher = launcher_for(counters->build);

	launcher.writable = counters->written;
	launcher.settings = (const char *const *)counters->settings;
	return launcher;
}

static char *folder_of_case(const struct counters *counters, const char *id)
{
	g_autofree char *name = id ? g_uri_escape_string(id, NULL, false) : NULL;

	return g_build_filename(counters->written, name, NULL);
}

/* A patched runner may have left a link in the place of the folder. */
static GPtrArray *files_of_case(const char *folder)
{
	return g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? g_ptr_array_new()
							   : files_below(folder);
}

/* Its path starts with that of the work folder that compiled it, which may be another build's. */
static GBytes *read_data(const char *folder, const GPtrArray *paths, const struct object *object)
{
	g_autofree char *tail = g_strconcat("/build/", object->name, ".gcda", NULL);

	for (guint i = 0; i < paths->len; i++)
		if (g_str_has_suffix(paths->pdata[i], tail))
			return read_file_within(folder, paths->pdata[i]);
	return NULL;
}

GBytes *counters_export(const struct counters *counters)
{
	g_autoptr(GPtrArray) paths = files_below(counters->written);
	GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
	g_autoptr(GVariant) block = NULL;

	for (guint i = 0; i < counters->objects->len; i++) {
		g_autoptr(GBytes) data =
			read_data(counters->written, paths, counters->objects->pdata[i])
				?: g_bytes_new(NULL, 0);

		g_variant_builder_add_value(
			&all, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, data, true));
	}
	block = g_variant_ref_sink(g_variant_builder_end(&all));
	return g_variant_get_data_as_bytes(block);
}

bool counters_import(const struct counters *counters, GBytes *block, GError **error)
{
	g_autoptr(GVariant) all = g_variant_ref_sink(
		g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING_ARRAY, block, false));

	for (guint i = 0; i < MIN(counters->objects->len, g_variant_n_children(all)); i++) {
		const struct object *object = counters->objects->pdata[i];
		g_autoptr(GVariant) data = g_variant_get_child_value(all, i);
		g_autofree char *path =
			g_strconcat(counters->written, "/base/build/", object->name, ".gcda", NULL);

		if (g_variant_get_size(data) &&
		    !files_write_with_parents(path, g_variant_get_data(data),
					      g_variant_get_size(data), 0600, error))
			return false;
	}
	return true;
}

static bool have_same_stamp(GBytes *graph, GBytes *data)
{
	const void *expected = g_bytes_get_region(graph, STAMP_SIZE, STAMP_OFFSET, 1);
	const void *found = g_bytes_get_region(data, STAMP_SIZE, STAMP_OFFSET, 1);

	return expected && found && memcmp(expected, found, STAMP_SIZE) == 0;
}

static size_t size_of_preamble(const uint32_t *words, size_t size)
{
	for (size_t i = 0; i <= MAX_HEADER_WORDS; i++)
		if ((i + SUMMARY_WORDS) * sizeof(*words) <= size && words[i] == SUMMARY_TAG)
			return (i + SUMMARY_WORDS) * sizeof(*words);
	return 0;
}

char *counters_hash(const struct counters *counters, const GPtrArray *objects, const char *id)
{
	g_autofree char *folder = folder_of_case(counters, id);
	g_autoptr(GPtrArray) paths = files_of_case(folder);
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);

	for (guint i = 0; i < objects->len; i++) {
		g_autoptr(GBytes) data = read_data(folder, paths, objects->pdata[i]);
		size_t size = 0;
		const void *bytes = data ? g_bytes_get_data(data, &size) : NULL;
		const size_t skipped = size_of_preamble(bytes, size);

		g_checksum_update(hash, (const guchar *)&size, sizeof(size));
		if (size)
			g_checksum_update(hash, (const guchar *)bytes + skipped, size - skipped);
	}
	return g_strdup(g_checksum_get_string(hash));
}

struct counts *counters_read(const struct counters *counters, const GPtrArray *objects,
			     const char *id, GError **error)
{
	g_autofree char *folder = folder_of_case(counters, id);
	g_autoptr(GPtrArray) paths = files_of_case(folder);
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_auto(GStrv) graphs = NULL;

	for (guint i = 0; i < objects->len; i++) {
		const struct object *object = objects->pdata[i];
		g_autoptr(GBytes) data = read_data(folder, paths, object);
		g_autofree char *graph = staged_path(counters, object, ".gcno");

		if (data && !have_same_stamp(object->graph, data)) {
			cannot_build(error,
				     "the counts for %s are damaged, or another run has rebuilt it",
				     object->name);
			return NULL;
		}
		if (!stage(counters, object, ".gcda", data, error))
			return NULL;
		g_strv_builder_add(builder, graph);
	}
	graphs = g_strv_builder_end(builder);
	return gcov_read(counters->gcov, counters->build, counters->staged, graphs, error);
}

const char *counters_find_file(const struct counters *counters, const char *end, GError **error)
{
	g_autoptr(GPtrArray) paths = objects_paths(counters->objects);
	g_autofree char *tail = g_strconcat("/", end, NULL);
	g_autoptr(GString) list = g_string_new(NULL);
	unsigned int matches = 0;
	const char *found = NULL;

	for (guint i = 0; i < paths->len; i++) {
		/* A full path is only itself. */
		if (g_str_equal(paths->pdata[i], end))
			return paths->pdata[i];
		if (!g_str_has_suffix(paths->pdata[i], tail))
			continue;
		found = paths->pdata[i];
		g_string_append_printf(list, "%s%s", matches++ ? ", " : "", found);
	}
	if (matches > 1)
		bad_input(error, "%s may be any of %s", end, list->str);
	else if (!matches)
		bad_input(error, "no file that is measured ends in %s", end);
	return matches == 1 ? found : NULL;
}
