// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/confirmation.h"

#include "conformance/watch/digest.h"

/* A trial on the base, at one seed after another. */
struct attempt {
	const struct trial *trial;
	struct judge judge; /* without sites, which are those of the patched kernel */
	uint64_t seed;
	struct outcome *outcome;
	bool stops_early;
};

static void fill_job(void *data, G_GNUC_UNUSED size_t index, struct job *job)
{
	const struct attempt *attempt = data;

	job->vector = attempt->trial->vector->json;
	job->seed = attempt->seed;
	job->watch.kind = WATCH_DIGEST;
	trial_core_types(attempt->trial, job->core_types);
}

static void take_remark(void *data, G_GNUC_UNUSED size_t index, const struct remark *remark)
{
	struct attempt *attempt = data;
	struct digest digest;

	outcome_add(attempt->outcome, &attempt->judge, remark);
	if (remark->kind == REMARK_LOG && g_str_equal(remark->check, TOLD_DIGEST) &&
	    digest_parse(&digest, remark->text))
		attempt->stops_early = !digest.complete;
}

static void end_job(G_GNUC_UNUSED void *data, G_GNUC_UNUSED size_t index)
{
}

/* The caller frees the outcome. */
static struct outcome *run_on_base(struct pool *pool, struct attempt *attempt, uint64_t seed)
{
	attempt->seed = seed;
	attempt->outcome = outcome_new(attempt->trial);
	pool_run(pool, &(struct batch){ 1, fill_job, take_remark, end_job, attempt });
	return g_steal_pointer(&attempt->outcome);
}

/* One more register access moves every interrupt, as another seed does, and may meet a race. */
void confirmation_seek(struct confirmation *confirmation, struct outcome *outcome)
{
	const struct execution *execution = confirmation->execution;
	const unsigned int seeds = confirmation->unconfirmed < MAX_CHANCE_CASES ? CHANCE_SEEDS : 1;
	struct attempt attempt = {
		.trial = outcome->trial,
		.judge.findings = execution->judge->findings,
		.judge.release = execution->judge->release,
	};
	struct outcome *at_own_seed = NULL;
	bool confirmed = false;

	if (!confirmation->pool)
		confirmation->pool = pool_new(execution->launcher, execution->base_runner, 1);
	for (unsigned int i = 0; i < seeds && !confirmed; i++) {
		struct outcome *base =
			run_on_base(confirmation->pool, &attempt, execution->seed + i);

		/* The fix for a crash lets a case go on, and there it may meet another finding. */
		confirmed = outcome_base_confirms(outcome, base) ||
			    (attempt.stops_early && base->matches->len);
		if (at_own_seed)
			outcome_free(base);
		else
			at_own_seed = base;
	}
	if (!confirmed) {
		confirmation->unconfirmed++;
		outcome_compare_with_base(outcome, at_own_seed);
	}
	outcome_free(at_own_seed);
}

void confirmation_clear(struct confirmation *confirmation)
{
	pool_free(g_steal_pointer(&confirmation->pool));
}
