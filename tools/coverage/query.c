// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/query.h"

#include <stdio.h>
#include <string.h>

#include "conformance/suite/selection.h"
#include "tools/gcov/objects.h"
#include "tools/gcov/reach.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

static void clear_query(void *query)
{
	g_free(((struct query *)query)->name);
}

GArray *queries_parse(char **words, GError **error)
{
	g_autoptr(GArray) queries = g_array_new(false, false, sizeof(struct query));

	g_array_set_clear_func(queries, clear_query);
	for (; words && *words; words++) {
		const char *colon = strrchr(*words, ':');
		guint64 line;

		if (!colon || colon == *words ||
		    !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXINT, &line, NULL)) {
			bad_input(error, "--line takes FILE:LINE, such as pt.c:428, not \"%s\"",
				  *words);
			return NULL;
		}
		g_array_append_vals(
			queries, &(struct query){ g_strndup(*words, colon - *words), line, NULL },
			1);
	}
	return g_steal_pointer(&queries);
}

static bool check_line(const struct query *query, const struct counts *counts, GError **error)
{
	const struct file_counts *file = counts_file(counts, query->path);
	g_autoptr(GString) hint = g_string_new(NULL);

	if (counts_line(file, query->line))
		return true;
	for (guint i = 0; file && i < file->lines->len; i++) {
		const unsigned int number = g_array_index(file->lines, struct line_count, i).number;

		if (number < query->line)
			g_string_printf(hint, "; the last one before it is %u", number);
	}
	return bad_input(error, "--line: %s:%u is no line that gcov counts%s", query->path,
			 query->line, hint->str);
}

struct counts *queries_resolve(GArray *queries, const struct counters *counters, GError **error)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	struct query *query = (struct query *)queries->data;
	g_autoptr(GPtrArray) objects = NULL;
	g_autoptr(Counts) counts = NULL;

	for (guint i = 0; i < queries->len; i++) {
		query[i].path = counters_find_file(counters, query[i].name, error);
		if (!query[i].path) {
			g_prefix_error(error, "--line: ");
			return NULL;
		}
		g_ptr_array_add(paths, (void *)query[i].path);
	}
	g_ptr_array_add(paths, NULL);
	objects = objects_holding(counters->objects, (const char *const *)paths->pdata);
	counts = counters_read(counters, objects, NULL, error);
	for (guint i = 0; counts && i < queries->len; i++)
		if (!check_line(&query[i], counts, error))
			return NULL;
	return g_steal_pointer(&counts);
}

static void print_answer(const struct query *query, const struct file_counts *file,
			 const GPtrArray *cases, GHashTable *reach)
{
	const struct line_range line = { query->line, query->line };
	g_autoptr(GString) ids = g_string_new(NULL);
	unsigned int count = 0;

	for (guint i = 0; i < cases->len; i++) {
		const struct vector_case *vector = cases->pdata[i];

		if (reach_includes(g_hash_table_lookup(reach, vector), file, line)) {
			g_string_append_printf(ids, "  %s\n", vector->id);
			count++;
		}
	}
	printf("%s:%u is reached by ", query->path, query->line);
	if (count)
		printf("%u case%s:\n%s\n", count, plural(count), ids->str);
	else
		puts("no case\n");
}

bool queries_answer(const GArray *queries, const struct counts *counts,
		    const struct counters *counters, const GArray *trials, GError **error)
{
	g_autoptr(GHashTable) reach_by_file =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
	const struct trial *trial = (struct trial *)trials->data;
	g_autoptr(GPtrArray) cases = g_ptr_array_new();

	for (guint i = 0; i < trials->len; i++)
		if (i == 0 || trial[i].vector != trial[i - 1].vector)
			g_ptr_array_add(cases, (void *)trial[i].vector);
	for (guint i = 0; i < queries->len; i++) {
		const struct query *query = &g_array_index(queries, struct query, i);
		const struct file_counts *file = counts_file(counts, query->path);
		GHashTable *reach = g_hash_table_lookup(reach_by_file, file);

		if (!reach) {
			reach = g_hash_table_new_full(NULL, NULL, NULL, g_free);
			g_hash_table_insert(reach_by_file, (void *)file, reach);
			if (!reach_read(reach, counters, cases, file, error))
				return false;
		}
		print_answer(query, file, cases, reach);
	}
	return true;
}
