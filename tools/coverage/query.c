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
	g_free(((struct query *)query)->path);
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
		g_array_append_vals(queries,
				    &(struct query){ g_strndup(*words, colon - *words), line }, 1);
	}
	return g_steal_pointer(&queries);
}

static bool resolve_path(struct query *query, const struct counters *counters, GError **error)
{
	const char *path = counters_find_file(counters, query->path, error);

	if (!path) {
		g_prefix_error(error, "--line: ");
		return false;
	}
	g_free(query->path);
	query->path = g_strdup(path);
	return true;
}

static const char **paths_of(const GArray *queries)
{
	const char **paths = g_new0(const char *, queries->len + 1);

	for (guint i = 0; i < queries->len; i++)
		paths[i] = g_array_index(queries, struct query, i).path;
	return paths;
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

bool queries_resolve(GArray *queries, const struct counters *counters, GError **error)
{
	g_autofree const char **paths = NULL;
	g_autoptr(GPtrArray) objects = NULL;
	g_autoptr(Counts) counts = NULL;

	for (guint i = 0; i < queries->len; i++)
		if (!resolve_path(&g_array_index(queries, struct query, i), counters, error))
			return false;
	paths = paths_of(queries);
	objects = objects_holding(counters_objects(counters), paths);
	counts = counters_read(counters, objects, NULL, error);
	for (guint i = 0; counts && i < queries->len; i++)
		if (!check_line(&g_array_index(queries, struct query, i), counts, error))
			return false;
	return counts;
}

static void print_answer(const struct query *query, const GPtrArray *cases)
{
	printf("%s:%u is reached by ", query->path, query->line);
	if (cases)
		printf("%u case%s:\n", cases->len, plural(cases->len));
	else
		puts("no case");
	for (guint i = 0; cases && i < cases->len; i++)
		printf("  %s\n", ((const struct vector_case *)cases->pdata[i])->id);
	putchar('\n');
}

bool queries_answer(const GArray *queries, const struct counters *counters, const GArray *trials,
		    GError **error)
{
	g_autofree const char **paths = paths_of(queries);
	struct reach *reach = reach_read(counters, trials, paths, error);

	if (!reach)
		return false;
	for (guint i = 0; i < queries->len; i++) {
		const struct query *query = &g_array_index(queries, struct query, i);

		print_answer(query, reach_cases(reach, query->path, query->line));
	}
	reach_free(reach);
	return true;
}
