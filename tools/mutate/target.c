// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/target.h"

#include <stdlib.h>

#include "tools/coverage/capture.h"
#include "tools/coverage/query.h"
#include "tools/coverage/reach.h"
#include "tools/coverage/tokens.h"
#include "tools/mutate/driver.h"
#include "tools/progress.h"

/* Prints "FIRST LAST" for each run of lines that only the second file has. Status 1 is no failure.
 */
static const char list_added_lines[] =
	"diff -aN --unchanged-group-format= --old-group-format= "
	"--new-group-format='%dF %dL ' --changed-group-format='%dF %dL ' \"$1\" \"$2\"; [ $? -le 1 ]";

static int by_text(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_patched(const struct kernel_build *build, const char *path)
{
	const struct kernel_build base = { .work_dir = build->base_dir };
	g_autofree char *before = read_source(&base, path);
	g_autofree char *after = read_source(build, path);

	return after && g_strcmp0(before, after) != 0;
}

static GPtrArray *patched_paths(const struct kernel_build *build, const GPtrArray *objects)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *paths = g_ptr_array_new();

	for (guint i = 0; i < objects->len; i++) {
		GHashTableIter files;
		void *path;

		g_hash_table_iter_init(&files, ((struct object *)objects->pdata[i])->kept);
		while (g_hash_table_iter_next(&files, &path, NULL))
			if (g_hash_table_add(seen, path) && is_patched(build, path))
				g_ptr_array_add(paths, path);
	}
	g_ptr_array_sort(paths, by_text);
	return paths;
}

/* They point into @counters. */
static GPtrArray *choose_paths(const struct kernel_build *build, const struct counters *counters,
			       const char *const *words, GError **error)
{
	g_autoptr(GPtrArray) paths = NULL;

	if (!*words && build->base_dir)
		return patched_paths(build, counters_objects(counters));
	paths = g_ptr_array_new();
	for (words = *words ? words : driver_units; *words; words++) {
		const char *path = query_find_file(counters, driver_path(*words), error);

		if (!path)
			return NULL;
		if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
			g_ptr_array_add(paths, (char *)path);
	}
	return g_steal_pointer(&paths);
}

/* The hunks would not do: they may apply at an offset, and on top of each other. */
static GArray *added_lines(const struct kernel_build *build, const char *path, GError **error)
{
	g_autofree char *before = g_build_filename(build->base_dir, "src", path, NULL);
	g_autofree char *after = g_build_filename(build->work_dir, "src", path, NULL);
	const char *const argv[] = { "sh", "-c", list_added_lines, "sh", before, after, NULL };
	g_autofree char *numbers = capture((struct spawn_request){ .argv = argv }, error);
	GArray *ranges = numbers ? g_array_new(false, false, sizeof(struct line_range)) : NULL;

	for (char *at = numbers; at && g_ascii_isdigit(*at); at++) {
		struct line_range range;

		range.first = strtoul(at, &at, 10);
		range.last = strtoul(at, &at, 10);
		g_array_append_val(ranges, range);
	}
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

	g_array_unref(target->mutations);
	outline_free(target->outline);
	g_free(target->source);
	g_free(target->path);
	g_free(target);
}

static bool add_target(struct targets *targets, const struct kernel_build *build, const char *path,
		       GError **error)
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
	target->outline = outline_new(source, NULL);
	target->mutations = mutations_find(source);
	target->source = g_steal_pointer(&source);
	for (guint i = target->mutations->len; i-- > 0;) {
		const struct span *span =
			&g_array_index(target->mutations, struct mutation, i).replaced;
		const struct outline_function *function =
			outline_function_at(target->outline, span->first_line);

		if (!function || !is_counted(file, function->first, function->last) ||
		    (added && !ranges_overlap(added, span->first_line, span->last_line)))
			g_array_remove_index(target->mutations, i);
	}
	if (target->mutations->len)
		g_ptr_array_add(targets->list, target);
	else
		free_target(target);
	return true;
}

static void count_lines(const struct stage *base, const struct counters *counters)
{
	const struct runner_launcher launcher = counters_launcher(counters);
	struct pool *pool =
		pool_new(&launcher.launcher, counters_build(counters)->runner, base->plan->jobs);
	g_autoptr(GArray) questions = stage_suite_questions(base);

	progress_begin("Finding the cases that reach each line");
	g_ptr_array_unref(stage_ask(pool, questions));
	progress_end();
	pool_free(pool);
}

static bool survey(struct targets *targets, const struct stage *base,
		   const struct counters *counters, char **words, GError **error)
{
	g_autoptr(GPtrArray) paths =
		choose_paths(base->build, counters, (const char *const *)words, error);
	g_autoptr(GPtrArray) objects = NULL;

	if (!paths)
		return false;
	g_ptr_array_add(paths, NULL);
	objects = objects_holding(counters_objects(counters), (const char *const *)paths->pdata);
	targets->counts = counters_read(counters, objects, NULL, error);
	if (!targets->counts)
		return false;
	for (guint i = 0; paths->pdata[i]; i++)
		if (!add_target(targets, base->build, paths->pdata[i], error))
			return false;
	if (!targets->list->len) {
		g_set_error(error, INPUT_ERROR, 0, "there is nothing to mutate: %s",
			    base->build->base_dir
				    ? "the patches add no statement to the code under test"
				    : "no function there is compiled");
		return false;
	}
	count_lines(base, counters);
	targets->reach =
		reach_read(counters, base->plan->trials, (const char *const *)paths->pdata, error);
	return targets->reach;
}

struct targets *targets_new(const struct campaign *campaign, char **words, GError **error)
{
	struct targets *targets = g_new0(struct targets, 1);
	struct kernel_options options = campaign->options->kernel;
	struct kernel_build *counting;
	struct counters *counters;

	targets->list = g_ptr_array_new_with_free_func(free_target);
	options.mode = KERNEL_COVERAGE;
	counting = kernel_build(&options, error);
	counters = counting ? counters_new_by_case(counting, error) : NULL;
	if (!counters || !survey(targets, campaign->base, counters, words, error))
		targets_free(g_steal_pointer(&targets));
	counters_free(counters);
	kernel_build_free(counting);
	return targets;
}

void targets_free(struct targets *targets)
{
	if (!targets)
		return;
	reach_free(targets->reach);
	counts_free(targets->counts);
	g_ptr_array_unref(targets->list);
	g_free(targets);
}

GHashTable *targets_cases(const struct targets *targets, const struct target *target,
			  const struct mutation *mutation)
{
	GHashTable *cases = g_hash_table_new(NULL, NULL);
	struct line_range lines = { mutation->statement.first_line, mutation->statement.last_line };

	/* gcov has no count for many a jump, so whoever enters the function may come by. */
	if (!is_counted(counts_file(targets->counts, target->path), lines.first, lines.last)) {
		const struct outline_function *function =
			outline_function_at(target->outline, mutation->replaced.first_line);

		lines = (struct line_range){ function->first, function->last };
	}
	for (unsigned int line = lines.first; line <= lines.last; line++) {
		const GPtrArray *reaching = reach_cases(targets->reach, target->path, line);

		for (guint i = 0; reaching && i < reaching->len; i++)
			g_hash_table_add(cases, reaching->pdata[i]);
	}
	return cases;
}
