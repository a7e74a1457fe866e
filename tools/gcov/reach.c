// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/reach.h"

#include "conformance/suite/vector.h"
#include "tools/util/progress.h"

static char *lines_run(const struct counters *counters, const GPtrArray *objects,
		       const struct file_counts *file, const char *id, GError **error)
{
	g_autoptr(Counts) counts = counters_read(counters, objects, id, error);
	const struct file_counts *in_case = counts ? counts_file(counts, file->path) : NULL;
	char *ran = counts ? g_strnfill(file->lines->len, '0') : NULL;

	for (guint i = 0; in_case && i < file->lines->len; i++) {
		const struct line_count *line = counts_line(
			in_case, g_array_index(file->lines, struct line_count, i).number);

		if (line && line->count)
			ran[i] = '1';
	}
	return ran;
}

bool reach_read(GHashTable *reach, const struct counters *counters, const GPtrArray *cases,
		const struct file_counts *file, GError **error)
{
	g_autoptr(GPtrArray) objects =
		objects_holding(counters->objects, (const char *const[]){ file->path, NULL });
	/* By a hash of the counts. Most cases do the same in the other drivers, and gcov is slow.
	 */
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	guint done;

	progress_begin("Reading the counts of each case");
	for (done = 0; done < cases->len; done++) {
		const struct vector_case *vector = cases->pdata[done];
		g_autofree char *hash = counters_hash(counters, objects, vector->id);
		char *ran = g_strdup(g_hash_table_lookup(seen, hash))
				    ?: lines_run(counters, objects, file, vector->id, error);

		if (!ran)
			break;
		g_hash_table_insert(seen, g_steal_pointer(&hash), ran);
		g_hash_table_insert(reach, cases->pdata[done], ran);
		progress_count(done, cases->len);
	}
	progress_end();
	return done == cases->len;
}

bool reach_includes(const char *ran, const struct file_counts *file, struct line_range lines)
{
	for (guint i = 0; ran[i]; i++) {
		const unsigned int line = g_array_index(file->lines, struct line_count, i).number;

		if (ran[i] == '1' && line >= lines.first && line <= lines.last)
			return true;
	}
	return false;
}
