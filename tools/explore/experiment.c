// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/experiment.h"

#include "tools/util/progress.h"

struct round {
	const struct instance *instance;
	struct experiment *experiments;
};

static void clear_experiment(void *data)
{
	struct experiment *experiment = data;

	outcome_free(experiment->outcome);
	g_free(experiment->edges);
}

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct experiment *experiment = &((struct round *)data)->experiments[index];

	job_spec_fill_job(
		&(struct job_spec){ &experiment->trial, .seed = experiment->generated_case->seed },
		job);
	job->edges = experiment->edges;
}

static void take_message(void *data, size_t index, const struct message *message)
{
	const struct round *round = data;
	const struct experiment *experiment = &round->experiments[index];

	if (message->kind == MESSAGE_LOG && experiment->edges)
		edges_take_message(experiment->edges, message);
	outcome_add(experiment->outcome, message, round->instance->sites);
}

static void end_job(G_GNUC_UNUSED void *data, G_GNUC_UNUSED size_t index)
{
	progress_tick();
}

GArray *experiments_run(struct comparison *kernels, const GPtrArray *generated_cases,
			bool with_edges)
{
	GArray *experiments = g_array_new(false, true, sizeof(struct experiment));
	struct round round = { .instance = kernels->instances[SIDE_PATCHED] };

	g_array_set_clear_func(experiments, clear_experiment);
	round.experiments =
		(struct experiment *)g_array_set_size(experiments, generated_cases->len)->data;
	for (guint i = 0; i < generated_cases->len; i++) {
		const struct generated_case *generated_case = generated_cases->pdata[i];
		struct experiment *experiment = &round.experiments[i];

		*experiment = (struct experiment){
			.generated_case = generated_case,
			.vector.json = generated_case->json,
			.trial = { &experiment->vector, generated_case->profile },
			.outcome = outcome_new(&experiment->trial, round.instance->build->release,
					       generated_case->seed),
			.edges = with_edges ? g_new0(struct edges, 1) : NULL,
		};
	}
	pool_run(round.instance->pool,
		 &(struct batch){ generated_cases->len, fill_job, take_message, end_job, &round });
	for (guint i = 0; i < generated_cases->len; i++)
		judge_outcome(&kernels->judge, round.experiments[i].outcome, NULL);
	return experiments;
}
