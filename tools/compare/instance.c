// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/instance.h"

#include "conformance/suite/known.h"
#include "tools/compare/site.h"
#include "tools/util/progress.h"

struct instance *instance_new(const struct kernel_build *build, unsigned int jobs)
{
	struct instance *instance = g_new(struct instance, 1);

	*instance = (struct instance){
		.build = build,
		.launcher = launcher_for(build),
		.jobs = jobs,
		.pool = pool_new(&instance->launcher.launcher, build->runner, jobs),
		.sites = sites_new(build->runner),
	};
	g_mutex_init(&instance->lock);
	return instance;
}

void instance_free(struct instance *instance)
{
	if (!instance)
		return;
	if (instance->transcripts)
		g_ptr_array_unref(instance->transcripts);
	g_mutex_clear(&instance->lock);
	baseline_close(instance->baseline);
	sites_free(instance->sites);
	pool_free(instance->pool);
	g_free(instance);
}

void instance_run_as_base(struct instance *instance, const struct plan *plan)
{
	progress_begin("Running cases on the base");
	instance->plan = plan;
	instance->baseline = instance->baseline ?: baseline_open(instance->build);
	instance->transcripts = baseline_run(instance->baseline, instance->pool, plan->specs, true);
	progress_end();
}

struct outcome *instance_read(struct instance *instance, const struct job_spec *spec,
			      const struct transcript *transcript)
{
	struct outcome *outcome = outcome_new(spec->trial, instance->build->release, spec->seed);

	g_mutex_lock(&instance->lock);
	for (guint i = 0; i < transcript->messages->len; i++)
		outcome_add(outcome, transcript->messages->pdata[i], instance->sites);
	g_mutex_unlock(&instance->lock);
	return outcome;
}

GPtrArray *instance_run_seeds(struct instance *instance, const struct trial *trial, uint64_t seed,
			      unsigned int count)
{
	/* Only a transcript with a digest is kept. */
	const struct observation observation = { .kind = instance->baseline ? OBSERVE_DIGEST
									    : OBSERVE_NOTHING };
	g_autoptr(GArray) specs = g_array_new(false, false, sizeof(struct job_spec));
	GPtrArray *outcomes = g_ptr_array_new_with_free_func(outcome_free);
	g_autoptr(GPtrArray) results = NULL;

	for (unsigned int i = 0; i < count; i++)
		g_array_append_vals(specs, &(struct job_spec){ trial, seed + i, observation }, 1);
	g_mutex_lock(&instance->lock);
	results = instance->baseline
			  ? baseline_run(instance->baseline, instance->pool, specs, false)
			  : job_specs_run(instance->pool, specs, false);
	g_mutex_unlock(&instance->lock);
	for (unsigned int i = 0; i < count; i++)
		g_ptr_array_add(outcomes,
				instance_read(instance, &g_array_index(specs, struct job_spec, i),
					      results->pdata[i]));
	return outcomes;
}

struct outcome *instance_outcome(struct instance *instance, guint index)
{
	struct outcome *outcome = instance_read(instance, plan_spec(instance->plan, index),
						instance->transcripts->pdata[index]);

	known_recognise(instance->plan->findings, outcome);
	return outcome;
}

const char *instance_site(const struct instance *instance, const struct message *message)
{
	return locator_find(instance->sites, &message->stacks[STACK_HERE]).text;
}
