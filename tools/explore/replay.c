// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/replay.h"

#include <stdio.h>

#include "conformance/suite/execution.h"
#include "tools/util/progress.h"

static void print_outcome(void *context, const struct outcome *outcome)
{
	g_autofree char *message = explanation_compose(outcome, context);

	progress_clear();
	if (message)
		puts(message);
	else
		printf("%s failed once, and passes now: it depends on more than its seed\n\n",
		       outcome->trial->vector->file);
	fflush(stdout);
}

bool replay_print(const char *path, const struct generated_case *generated_case,
		  const struct catalog *catalog, struct comparison *kernels,
		  const struct explanation_context *context, GError **error)
{
	const struct instance *instance = kernels->instances[SIDE_PATCHED];
	struct vector_set *set = vector_set_new();
	const bool loaded = vector_set_load_file(set, catalog, path, error);

	if (loaded)
		execution_run(&(struct execution){
			.trials = &(struct trial){ set->cases->pdata[0], generated_case->profile },
			.count = 1,
			.seed = generated_case->seed,
			.launcher = &instance->launcher.launcher,
			.runner = instance->build->runner,
			.release = instance->build->release,
			.locator = instance->sites,
			.jobs = 1,
			.judge = &kernels->judge,
			.take_outcome = print_outcome,
			.data = (void *)context,
		});
	vector_set_free(set);
	return loaded;
}
