// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/target.h"

#include <string.h>

#include "conformance/harness/pmu.h"
#include "tools/compare/line_map.h"
#include "tools/gcov/reach.h"
#include "tools/gcov/safe_read.h"
#include "tools/gcov/tokens.h"
#include "tools/mutate/reach_cache.h"
#include "tools/util/error.h"

static void clear_source(void *source)
{
	g_free(((struct source *)source)->name);
}

static bool parse_lines(const char *text, struct line_range *lines)
{
	g_auto(GStrv) ends = g_strsplit(text, "-", 2);
	guint64 first, last;

	if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXINT, &first, NULL) ||
	    !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXINT, &last, NULL))
		return false;
	*lines = (struct line_range){ first, last };
	return true;
}

GArray *sources_parse(char **words, GError **error)
{
	g_autoptr(GArray) sources = g_array_new(false, false, sizeof(struct source));

	g_array_set_clear_func(sources, clear_source);
	for (; *words; words++) {
		const char *colon = strrchr(*words, ':');
		struct source source = { 0 };

		if (colon && (colon == *words || !parse_lines(colon + 1, &source.lines))) {
			bad_input(error, "lines read as in pt.c:428 or pt.c:428-440, not \"%s\"",
				  *words);
			return NULL;
		}
		source.name = g_strndup(*words, colon ? (size_t)(colon - *words) : strlen(*words));
		g_array_append_val(sources, source);
	}
	return g_steal_pointer(&sources);
}

static bool is_patched(const struct kernel_build *build, const char *path)
{
	const struct kernel_build base = { .work_dir = build->base_dir };
	g_autofree char *before = read_source(&base, path);
	g_autofree char *after = read_source(build, path);

	return after && g_strcmp0(before, after) != 0;
}

/* The files to mutate. Their paths point into the counters. */
struct choice {
	GPtrArray *paths;
	GHashTable *lines; /* from a path to its struct line_range, unless all of it is meant */
};

static bool choose(struct choice *choice, const struct counters *counters,
		   const struct source *source, GError **error)
{
	char *path = (char *)counters_find_file(counters, pmu_driver_or(source->name), error);
	GArray *lines;

	if (!path)
		return false;
	if (!g_ptr_array_find_with_equal_func(choice->paths, path, g_str_equal, NULL)) {
		g_ptr_array_add(choice->paths, path);
		g_hash_table_insert(choice->lines, path,
				    g_array_new(false, false, sizeof(struct line_range)));
	}
	lines = g_hash_table_lookup(choice->lines, path);
	if (!source->lines.first)
		g_hash_table_remove(choice->lines, path);
	else if (lines)
		g_array_append_val(lines, source->lines);
	return true;
}

static bool choose_all(struct choice *choice, const struct kernel_build *build,
		       const struct counters *counters, const GArray *sources, GError **error)
{
	for (guint i = 0; i < sources->len; i++)
		if (!choose(choice, counters, &g_array_index(sources, struct source, i), error))
			return false;
	if (sources->len)
		return true;
	if (build->base_dir) {
		g_autoptr(GPtrArray) paths = objects_paths(counters->objects);

		for (guint i = 0; i < paths->len; i++)
			if (is_patched(build, paths->pdata[i]))
				g_ptr_array_add(choice->paths, paths->pdata[i]);
		return true;
	}
	for_each_pmu(pmu)
		if (pmu->driver &&
		    !choose(choice, counters, &(struct source){ .name = (char *)pmu->id }, error))
			return false;
	return true;
}

static GArray *added_lines(const struct kernel_build *build, const char *path, GError **error)
{
	struct line_map *map = line_map_new(build->base_dir, build->work_dir, path, error);
	GArray *ranges = map ? g_array_new(false, false, sizeof(struct line_range)) : NULL;

	for (unsigned int line = 1; map && line <= map->of[SIDE_PATCHED]->len; line++)
		if (!line_map_follow(map, SIDE_PATCHED, line))
			g_array_append_vals(ranges, &(struct line_range){ line, line }, 1);
	line_map_free(map);
	return ranges;
}

static bool is_counted(const struct file_counts *file, unsigned int first, unsigned int last)
{
	while (first <= last && !counts_line(file, first))
		first++;
	return first <= last;
}

static void free_target(void *data)
{
	struct target *target = data;

	g_hash_table_unref(target->reach);
	g_array_unref(target->mutations);
	outline_free(target->outline);
	g_free(target->source);
	g_free(target->path);
	g_free(target);
}

static bool add_target(struct targets *targets, const struct kernel_build *build, const char *path,
		       const GArray *named, GError **error)
{
	const struct file_counts *file = counts_file(targets->counts, path);
	g_autoptr(GArray) added = build->base_dir ? added_lines(build, path, error) : NULL;
	g_autofree char *source = read_source(build, path);
	struct target *target;

	if (build->base_dir && !added)
		return false;
	if (!source)
		return true;
	target = g_new(struct target, 1);
	target->path = g_strdup(path);
	target->narrowed = named;
	target->counted = file;
	target->reach = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	target->outline = outline_new(source, NULL);
	target->mutations = mutations_find(source);
	target->source = g_steal_pointer(&source);
	for (guint i = target->mutations->len; i-- > 0;) {
		const struct span *span =
			&g_array_index(target->mutations, struct mutation, i).replaced;
		const struct outline_function *function =
			outline_function_at(target->outline, span->first_line);

		if (!function || !is_counted(file, function->first, function->last) ||
		    (named && !ranges_overlap(named, span->first_line, span->last_line)) ||
		    (added && !ranges_overlap(added, span->first_line, span->last_line)))
			g_array_remove_index(target->mutations, i);
	}
	if (target->mutations->len)
		g_ptr_array_add(targets->list, target);
	else
		free_target(target);
	return true;
}

static const char *why_nothing(const struct kernel_build *build, const struct choice *choice)
{
	if (build->base_dir)
		return g_hash_table_size(choice->lines)
			       ? "the patches add no statement on those lines"
			       : "the patches add no statement to the code under test";
	return g_hash_table_size(choice->lines) ? "no statement on those lines is compiled"
						: "no function there is compiled";
}

static bool find_targets(struct targets *targets, const struct instance *base,
			 const struct counters *counters, const GArray *sources, GError **error)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	g_autoptr(GHashTable) lines =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
	g_autoptr(GPtrArray) objects = NULL;
	struct choice choice = { paths, lines };

	if (!choose_all(&choice, base->build, counters, sources, error))
		return false;
	g_ptr_array_add(paths, NULL);
	objects = objects_holding(counters->objects, (const char *const *)paths->pdata);
	targets->counts = counters_read(counters, objects, NULL, error);
	if (!targets->counts)
		return false;
	for (char **path = (char **)paths->pdata; *path; path++)
		if (!add_target(targets, base->build, *path, g_hash_table_lookup(lines, *path),
				error))
			return false;
	if (targets->list->len)
		return reach_cache_fill(targets->list, base, counters, error);
	return bad_input(error, "there is nothing to mutate: %s",
			 why_nothing(base->build, &choice));
}

struct targets *targets_new(const struct mutate_context *context, const GArray *sources,
			    GError **error)
{
	struct targets *targets = g_new0(struct targets, 1);
	struct kernel_options options = context->options->kernel;
	g_autoptr(KernelBuild) counting = NULL;
	g_autoptr(Counters) counters = NULL;

	targets->list = g_ptr_array_new_with_free_func(free_target);
	options.mode = KERNEL_COVERAGE;
	counting = kernel_build(&options, error);
	counters = counting ? counters_new(counting, true, error) : NULL;
	if (!counters || !find_targets(targets, context->base, counters, sources, error))
		targets_free(g_steal_pointer(&targets));
	return targets;
}

void targets_free(struct targets *targets)
{
	if (!targets)
		return;
	counts_free(targets->counts);
	g_ptr_array_unref(targets->list);
	g_free(targets);
}

GHashTable *target_cases(const struct target *target, const struct mutation *mutation)
{
	GHashTable *cases = g_hash_table_new(NULL, NULL);
	struct line_range lines = { mutation->statement.first_line, mutation->statement.last_line };
	GHashTableIter all;
	void *vector, *ran;

	/* gcov has no count for many jumps, so take every case that enters the function. */
	if (!is_counted(target->counted, lines.first, lines.last)) {
		const struct outline_function *function =
			outline_function_at(target->outline, mutation->replaced.first_line);

		lines = (struct line_range){ function->first, function->last };
	}
	g_hash_table_iter_init(&all, target->reach);
	while (g_hash_table_iter_next(&all, &vector, &ran))
		if (reach_includes(ran, target->counted, lines))
			g_hash_table_add(cases, vector);
	return cases;
}
