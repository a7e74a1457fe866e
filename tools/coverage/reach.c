// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/reach.h"

#include "conformance/suite/selection.h"
#include "tools/coverage/objects.h"
#include "tools/progress.h"

struct reach {
	GHashTable *files; /* from a path to a table, from a line's number to its cases */
};

static void add_case(GHashTable *lines, const struct file_counts *file,
		     const struct vector_case *vector)
{
	for (guint i = 0; file && i < file->lines->len; i++) {
		const struct line_count *line = &g_array_index(file->lines, struct line_count, i);
		void *key = GUINT_TO_POINTER(line->number);

		if (!line->count)
			continue;
		if (!g_hash_table_contains(lines, key))
			g_hash_table_insert(lines, key, g_ptr_array_new());
		g_ptr_array_add(g_hash_table_lookup(lines, key), (void *)vector);
	}
}

static bool read_case(struct reach *reach, const struct counters *counters,
		      const GPtrArray *objects, const struct vector_case *vector, GError **error)
{
	g_autoptr(Counts) counts = counters_read(counters, objects, vector->id, error);
	GHashTableIter files;
	void *path, *lines;

	g_hash_table_iter_init(&files, reach->files);
	while (counts && g_hash_table_iter_next(&files, &path, &lines))
		add_case(lines, counts_file(counts, path), vector);
	return counts;
}

struct reach *reach_read(const struct counters *counters, const GArray *trials,
			 const char *const *paths, GError **error)
{
	g_autoptr(GPtrArray) objects = objects_holding(counters_objects(counters), paths);
	const struct trial *trial = (struct trial *)trials->data;
	struct reach *reach = g_new(struct reach, 1);

	reach->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
					     (GDestroyNotify)g_hash_table_unref);
	for (; *paths; paths++)
		g_hash_table_insert(
			reach->files, g_strdup(*paths),
			g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref));
	progress_begin("Reading the counts of each case");
	for (guint i = 0; reach && i < trials->len; i++) {
		const struct vector_case *vector = trial[i].vector;

		progress_count(i, trials->len);
		if ((i == 0 || vector != trial[i - 1].vector) &&
		    counters_have_case(counters, vector->id) &&
		    !read_case(reach, counters, objects, vector, error))
			reach_free(g_steal_pointer(&reach));
	}
	progress_end();
	return reach;
}

void reach_free(struct reach *reach)
{
	if (!reach)
		return;
	g_hash_table_unref(reach->files);
	g_free(reach);
}

const GPtrArray *reach_cases(const struct reach *reach, const char *path, unsigned int line)
{
	GHashTable *lines = g_hash_table_lookup(reach->files, path);

	return lines ? g_hash_table_lookup(lines, GUINT_TO_POINTER(line)) : NULL;
}
