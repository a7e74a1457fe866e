// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/execution.h"

#include "conformance/watch/digest.h"

struct slot {
	struct outcome *outcome;
	bool ended;
};

struct state {
	const struct execution *execution;
	struct pool *base_pool;
	struct slot *slots;
	size_t delivered;
	unsigned int unconfirmed;
};

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct execution *execution = ((struct state *)data)->execution;
	const struct trial *trial = &execution->trials[index];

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
	const struct execution *execution = ((struct state *)data)->execution;

	outcome_add(outcome_at(data, index), execution->judge, remark);
	if (remark->kind == REMARK_LOG && execution->take_log)
		execution->take_log(execution->data, &execution->trials[index], remark);
}

static void end_job(void *data, size_t index);

static void run_on(struct pool *pool, struct pool *base_pool, const struct execution *execution)
{
	g_autofree struct slot *slots = g_new0(struct slot, execution->count);
	struct state state = { .execution = execution, .base_pool = base_pool, .slots = slots };
	const struct batch batch = {
		.count = execution->count,
		.fill_job = fill_job,
		.take_remark = take_remark,
		.end_job = end_job,
		.data = &state,
	};

	pool_run(pool, &batch);
}

struct confirmation {
	struct outcome *outcome;
	bool base_stops_early;
	bool confirmed;
};

static void see_how_far(void *data, G_GNUC_UNUSED const struct trial *trial,
			const struct remark *remark)
{
	struct digest digest;

	if (g_str_equal(remark->check, TOLD_DIGEST) && digest_parse(&digest, remark->text))
		((struct confirmation *)data)->base_stops_early = !digest.complete;
}

static void see_if_confirmed(void *data, const struct outcome *base)
{
	struct confirmation *confirmation = data;

	/* The fix for a crash lets a case go on, and there it may meet another finding. */
	confirmation->confirmed = outcome_base_confirms(confirmation->outcome, base) ||
				  (confirmation->base_stops_early && base->matches->len);
}

static void object_to_findings(void *data, const struct outcome *base)
{
	outcome_compare_with_base(((struct confirmation *)data)->outcome, base);
}

/* One more register access moves every interrupt, as another seed does, and may meet an old race.
 */
static void confirm_on_base(struct state *state, struct outcome *outcome)
{
	const struct judge *judge = state->execution->judge;
	const unsigned int seeds = state->unconfirmed < MAX_CHANCE_CASES ? CHANCE_SEEDS : 1;
	const struct judge without_sites = {
		.findings = judge->findings,
		.release = judge->release,
	};
	struct confirmation confirmation = { .outcome = outcome };
	struct execution base = {
		.trials = outcome->trial,
		.count = 1,
		.judge = &without_sites,
		.watch = { .kind = WATCH_DIGEST },
		.take_log = see_how_far,
		.take_outcome = see_if_confirmed,
		.data = &confirmation,
	};

	for (unsigned int i = 0; i < seeds; i++) {
		base.seed = state->execution->seed + i;
		run_on(state->base_pool, NULL, &base);
		if (confirmation.confirmed)
			return;
	}
	state->unconfirmed++;
	base.seed = state->execution->seed;
	base.take_outcome = object_to_findings;
	run_on(state->base_pool, NULL, &base);
}

static void end_job(void *data, size_t index)
{
	struct state *state = data;
	const struct execution *execution = state->execution;

	state->slots[index].ended = true;
	while (state->delivered < execution->count && state->slots[state->delivered].ended) {
		struct outcome *outcome = outcome_at(state, state->delivered++);

		if (state->base_pool && outcome_claims_finding(outcome))
			confirm_on_base(state, outcome);
		execution->take_outcome(execution->data, outcome);
		outcome_free(outcome);
	}
}

void execution_run(const struct execution *execution)
{
	const unsigned int size = execution->log ? 1 : MIN(execution->jobs, execution->count);
	struct pool *pool = pool_new(execution->launcher, execution->runner, size);
	struct pool *base_pool = NULL;

	if (execution->base_runner)
		base_pool = pool_new(execution->launcher, execution->base_runner, 1);
	run_on(pool, base_pool, execution);
	pool_free(base_pool);
	pool_free(pool);
}
