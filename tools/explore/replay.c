// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/replay.h"

#include <stdio.h>

#include "conformance/suite/execution.h"
#include "tools/progress.h"
#include "tools/run/site.h"

static void print_outcome(void *context, const struct outcome *outcome)
{
	g_autofree char *message = message_compose(outcome, context);

	progress_clear();
	if (message)
		puts(message);
	else
		printf("%s failed once, and passes now: it depends on more than its seed\n\n",
		       outcome->trial->vector->file);
	fflush(stdout);
}

bool replay_print(const char *path, const struct sketch *sketch, const struct catalog *catalog,
		  struct lab *lab, struct message_context context, GError **error)
{
	const struct judge judge = { catalog->findings, NULL, sites_find, lab->sites };
	struct vector_set *set = vector_set_new();
	const bool loaded = vector_set_load_file(set, catalog, path, error);

	context.seed = sketch->seed;
	if (loaded)
		execution_run(&(struct execution){
			.trials = &(struct trial){ set->cases->pdata[0], sketch->profile },
			.count = 1,
			.seed = sketch->seed,
			.launcher = &lab->launcher.launcher,
			.runner = lab->runner,
			.jobs = 1,
			.judge = &judge,
			.take_outcome = print_outcome,
			.data = &context,
		});
	vector_set_free(set);
	return loaded;
}
