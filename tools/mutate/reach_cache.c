// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/reach_cache.h"

#include <string.h>

#include "tools/gcov/reach.h"
#include "tools/mutate/target.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

/* A key file. The group is the build's name, and a key is a hash of a path and a case's jobs. */
#define CACHE_FILE "visits"
/* Some eight seeds of the drivers. */
#define MAX_KEPT 40000

struct cache {
	const GPtrArray *targets;
	const struct counters *counters;
	GKeyFile *kept;
	GHashTable *jobs; /* from a struct vector_case to a GString: the keys of its job specs */
};

static GKeyFile *load(const char *path, const char *group)
{
	g_autoptr(GKeyFile) kept = g_key_file_new();
	g_auto(GStrv) keys = NULL;
	size_t count = 0;

	if (g_key_file_load_from_file(kept, path, G_KEY_FILE_NONE, NULL))
		keys = g_key_file_get_keys(kept, group, &count, NULL);
	return keys && count <= MAX_KEPT ? g_steal_pointer(&kept) : g_key_file_new();
}

static char *key_of(const struct cache *cache, const void *vector, const struct target *target)
{
	const GString *jobs = g_hash_table_lookup(cache->jobs, vector);
	g_autofree char *text = g_strconcat(jobs->str, target->path, NULL);

	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static bool recall(const struct cache *cache, void *vector)
{
	for (guint i = 0; i < cache->targets->len; i++) {
		const struct target *target = cache->targets->pdata[i];
		g_autofree char *key = key_of(cache, vector, target);
		g_autofree char *ran =
			g_key_file_get_value(cache->kept, cache->counters->build->name, key, NULL);

		if (!ran || strlen(ran) != target->counted->lines->len)
			return false;
		g_hash_table_insert(target->reach, vector, g_steal_pointer(&ran));
	}
	return true;
}

/* Runs @cases on all their profiles, and returns those whose counts can be kept. */
static GPtrArray *run(const struct counters *counters, const struct plan *plan, GPtrArray *cases)
{
	const struct runner_launcher launcher = counters_launcher(counters);
	struct pool *pool = pool_new(&launcher.launcher, counters->build->runner, plan->jobs);
	g_autoptr(GArray) specs = g_array_new(false, false, sizeof(struct job_spec));
	GPtrArray *repeatable = g_ptr_array_copy(cases, NULL, NULL);
	g_autoptr(GPtrArray) results = NULL;

	for (guint i = 0; i < plan->specs->len; i++)
		if (g_ptr_array_find(cases, plan_spec(plan, i)->trial->vector, NULL))
			g_array_append_vals(specs, plan_spec(plan, i), 1);
	progress_begin("Finding the cases that reach each line");
	results = job_specs_run(pool, specs, true);
	progress_end();
	pool_free(pool);
	for (guint i = 0; i < results->len; i++)
		if (!((const struct transcript *)results->pdata[i])->is_repeatable)
			g_ptr_array_remove(
				repeatable,
				(void *)g_array_index(specs, struct job_spec, i).trial->vector);
	return repeatable;
}

static bool measure(const struct cache *cache, const struct plan *plan, GPtrArray *cases,
		    GError **error)
{
	g_autoptr(GPtrArray) repeatable = run(cache->counters, plan, cases);

	for (guint i = 0; i < cache->targets->len; i++) {
		const struct target *target = cache->targets->pdata[i];

		if (!reach_read(target->reach, cache->counters, cases, target->counted, error))
			return false;
		for (guint j = 0; j < repeatable->len; j++) {
			g_autofree char *key = key_of(cache, repeatable->pdata[j], target);

			g_key_file_set_value(
				cache->kept, cache->counters->build->name, key,
				g_hash_table_lookup(target->reach, repeatable->pdata[j]));
		}
	}
	return true;
}

bool reach_cache_fill(const GPtrArray *targets, const struct instance *base,
		      const struct counters *counters, GError **error)
{
	g_autofree char *path = g_build_filename(counters->build->work_dir, CACHE_FILE, NULL);
	g_autoptr(GKeyFile) kept = load(path, counters->build->name);
	g_autoptr(GHashTable) jobs =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)text_free);
	g_autoptr(GPtrArray) cases = g_ptr_array_new();
	const struct cache cache = { targets, counters, kept, jobs };

	for (guint i = 0; i < base->plan->specs->len; i++) {
		void *vector = (void *)plan_spec(base->plan, i)->trial->vector;
		g_autofree char *key = job_spec_key(plan_spec(base->plan, i));

		if (!g_hash_table_contains(jobs, vector)) {
			g_hash_table_insert(jobs, vector, g_string_new(NULL));
			g_ptr_array_add(cases, vector);
		}
		g_string_append(g_hash_table_lookup(jobs, vector), key);
	}
	for (guint i = cases->len; i-- > 0;)
		if (recall(&cache, cases->pdata[i]))
			g_ptr_array_remove_index(cases, i);
	if (!cases->len)
		return true;
	if (!measure(&cache, base->plan, cases, error))
		return false;
	/* A failure here only makes the next run slower. */
	g_key_file_save_to_file(kept, path, NULL);
	return true;
}
