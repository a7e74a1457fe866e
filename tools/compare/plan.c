// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/plan.h"

#include "conformance/steps/step.h"
#include "tools/common/command.h"
#include "tools/util/error.h"

static int in_model_order(const void *a, const void *b)
{
	return profile_compare(*(const struct profile *const *)a,
			       *(const struct profile *const *)b);
}

static void add_driver_cases(struct plan *plan)
{
	const GArray *trials = plan->selection->trials;

	for (guint i = 0; i < trials->len; i++) {
		const struct trial *trial = &g_array_index(trials, struct trial, i);
		const struct job_spec spec = { trial, plan->seed, { .kind = OBSERVE_DIGEST } };

		if (!steps_need_kernel(json_get(trial->vector->json, "steps")))
			continue;
		g_array_append_val(plan->specs, spec);
		if (!g_ptr_array_find(plan->profiles, trial->profile, NULL))
			g_ptr_array_add(plan->profiles, (void *)trial->profile);
	}
	g_ptr_array_sort(plan->profiles, in_model_order);
}

struct plan *plan_new(const struct suite_options *options, struct catalog *catalog, char **words,
		      GError **error)
{
	struct selection *selection = suite_options_select(options, catalog, words, error);
	struct plan *plan;

	if (!selection)
		return NULL;
	plan = g_new(struct plan, 1);
	*plan = (struct plan){
		.selection = selection,
		.findings = catalog->findings,
		.specs = g_array_new(false, false, sizeof(struct job_spec)),
		.profiles = g_ptr_array_new(),
		.seed = options->seed,
		.jobs = options->jobs,
	};
	add_driver_cases(plan);
	if (plan->specs->len && plan->specs->len < selection->trials->len && words && *words)
		command_note("%u of the chosen cases do not use the kernel, and are left out",
			     selection->trials->len - plan->specs->len);
	if (plan->specs->len)
		return plan;
	bad_input(error, "none of the chosen cases uses the kernel");
	plan_free(plan);
	return NULL;
}

void plan_free(struct plan *plan)
{
	g_ptr_array_unref(plan->profiles);
	g_array_unref(plan->specs);
	selection_free(plan->selection);
	g_free(plan);
}
