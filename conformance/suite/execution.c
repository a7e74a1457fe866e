// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/execution.h"

#include "conformance/suite/confirmation.h"

struct slot {
	struct outcome *outcome;
	bool ended;
};

struct state {
	const struct execution *execution;
	struct confirmation confirmation;
	struct slot *slots;
	size_t *trial_of_job;
	size_t delivered;
};

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct state *state = data;
	const struct execution *execution = state->execution;
	const struct trial *trial = &execution->trials[state->trial_of_job[index]];

	job->vector = trial->vector->json;
	job->seed = execution->seed;
	job->point = execution->point;
	job->log = execution->log;
	job->traces = execution->traces;
	job->watch = execution->watch;
	trial_core_types(trial, job->core_types);
}

static struct outcome *outcome_at(struct state *state, size_t index)
{
	struct slot *slot = &state->slots[index];

	if (!slot->outcome)
		slot->outcome = outcome_new(&state->execution->trials[index]);
	return slot->outcome;
}

static void take_remark(void *data, size_t index, const struct remark *remark)
{
	struct state *state = data;
	const struct execution *execution = state->execution;
	struct outcome *outcome = outcome_at(state, state->trial_of_job[index]);

	outcome_add(outcome, execution->judge, remark);
	if (remark->kind == REMARK_LOG && execution->take_log)
		execution->take_log(execution->data, outcome->trial, remark);
}

static void deliver(struct state *state)
{
	const struct execution *execution = state->execution;

	while (state->delivered < execution->count && state->slots[state->delivered].ended) {
		struct outcome *outcome = outcome_at(state, state->delivered++);

		if (execution->base_runner && outcome_claims_finding(outcome))
			confirmation_seek(&state->confirmation, outcome);
		execution->take_outcome(execution->data, outcome);
		outcome_free(outcome);
	}
}

static void end_job(void *data, size_t index)
{
	struct state *state = data;

	state->slots[state->trial_of_job[index]].ended = true;
	deliver(state);
}

void execution_run(const struct execution *execution)
{
	const unsigned int size = execution->log ? 1 : MIN(execution->jobs, execution->count);
	struct pool *pool = pool_new(execution->launcher, execution->runner, size);
	g_autofree struct slot *slots = g_new0(struct slot, execution->count);
	g_autofree size_t *trial_of_job = g_new(size_t, execution->count);
	struct state state = { execution, { .execution = execution }, slots, trial_of_job, 0 };
	struct batch batch = {
		.fill_job = fill_job,
		.take_remark = take_remark,
		.end_job = end_job,
		.data = &state,
	};

	for (size_t i = 0; i < execution->count; i++) {
		slots[i].ended = execution->passed && execution->passed[i];
		if (!slots[i].ended)
			trial_of_job[batch.count++] = i;
	}
	deliver(&state);
	pool_run(pool, &batch);
	confirmation_clear(&state.confirmation);
	pool_free(pool);
}
