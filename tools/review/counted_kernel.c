// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/counted_kernel.h"

#include <string.h>

#include "tools/util/progress.h"

struct counted_kernel *counted_new(struct kernel_build *build, const struct plan *plan)
{
	struct counted_kernel *counted = g_new(struct counted_kernel, 1);

	*counted = (struct counted_kernel){ build, .instance = instance_new(build, plan->jobs) };
	counted->instance->plan = plan;
	return counted;
}

void counted_free(struct counted_kernel *counted)
{
	if (!counted)
		return;
	counters_free(counted->counters);
	instance_free(counted->instance);
	kernel_build_free(counted->build);
	g_free(counted);
}

bool counted_run(struct counted_kernel *counted, GError **error)
{
	struct instance *instance = counted->instance;
	struct runner_launcher launcher;
	struct pool *pool;

	counted->counters = counters_new(counted->build, false, error);
	if (!counted->counters)
		return false;
	launcher = counters_launcher(counted->counters);
	pool = pool_new(&launcher.launcher, counted->build->runner, instance->jobs);
	if (instance->transcripts)
		g_ptr_array_unref(instance->transcripts);
	instance->transcripts = job_specs_run(pool, instance->plan->specs, true);
	pool_free(pool);
	return true;
}

static char *hash_plan(const struct counted_kernel *counted)
{
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
	const struct plan *plan = counted->instance->plan;

	g_checksum_update(hash, (const guchar *)counted->build->name, -1);
	for (guint i = 0; i < plan->specs->len; i++) {
		g_autofree char *key = job_spec_key(plan_spec(plan, i));

		g_checksum_update(hash, (const guchar *)key, -1);
	}
	return g_strdup(g_checksum_get_string(hash));
}

/* A failure here only makes the next review slower. */
static void keep(const struct counted_kernel *counted, const char *path, const char *key)
{
	g_autoptr(GBytes) counts = counters_export(counted->counters);
	g_autoptr(GString) text = g_string_new(key);
	struct instance *instance = counted->instance;

	g_string_append_len(text, g_bytes_get_data(counts, NULL), (gssize)g_bytes_get_size(counts));
	g_file_set_contents(path, text->str, (gssize)text->len, NULL);
	instance->baseline = instance->baseline ?: baseline_open(counted->build);
	for (guint i = 0; i < instance->transcripts->len; i++)
		baseline_keep(instance->baseline, plan_spec(instance->plan, i),
			      instance->transcripts->pdata[i]);
}

/* A file holds the hash of the plan and then its counts. There are sixteen, by the first digit. */
bool counted_run_as_base(struct counted_kernel *counted, GError **error)
{
	g_autofree char *key = NULL, *path = NULL, *text = NULL;
	g_autoptr(GBytes) counts = NULL;
	size_t size;

	if (counted->counters)
		return true;
	key = hash_plan(counted);
	path = g_strdup_printf("%s/counts-%c", counted->build->work_dir, *key);
	if (g_file_get_contents(path, &text, &size, NULL) && g_str_has_prefix(text, key)) {
		counts = g_bytes_new(text + strlen(key), size - strlen(key));
		counted->counters = counters_new(counted->build, false, error);
		return counted->counters && counters_import(counted->counters, counts, error);
	}
	progress_begin("Counting the lines that run on the base");
	if (!counted_run(counted, error))
		return false;
	keep(counted, path, key);
	return true;
}
