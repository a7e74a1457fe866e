// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/assess.h"

#include "tools/progress.h"
#include "tools/review/behaviour.h"
#include "tools/review/failures.h"
#include "tools/review/fixes.h"
#include "tools/review/hunks.h"
#include "tools/review/published.h"
#include "tools/stage/warnings.h"

/* Only this run counts lines: those that follow repeat cases, or use other seeds. */
static bool run_suite(struct review_patch *patch, struct stage *stage, GError **error)
{
	g_autoptr(GArray) questions = stage_suite_questions(stage);
	struct counters *counters = counters_new(stage->build, error);
	struct runner_launcher launcher;
	struct pool *pool;
	bool counted;

	if (!counters)
		return false;
	launcher = counters_launcher(counters);
	pool = pool_new(&launcher.launcher, stage->build->runner, stage->plan->jobs);
	stage->transcripts = stage_ask(pool, questions);
	pool_free(pool);
	counted = hunks_set_fates(patch, counters, error);
	counters_free(counters);
	return counted;
}

static int by_kind(const void *a, const void *b)
{
	const struct review_difference *one = *(struct review_difference *const *)a;
	const struct review_difference *other = *(struct review_difference *const *)b;

	if (one->kind != other->kind)
		return (int)one->kind - (int)other->kind;
	return (int)other->cases->len - (int)one->cases->len;
}

static enum review_verdict verdict_on(const struct review_patch *patch)
{
	if (patch->failures->len)
		return REVIEW_FAILS;
	return patch->errors->len || !patch->cases_run ? REVIEW_CANNOT_JUDGE : REVIEW_GOOD;
}

bool assess_patch(struct review_patch *patch, const struct stage *before, struct stage *after,
		  const struct message_context *context, GError **error)
{
	g_autoptr(GHashTable) first_differences = NULL;

	progress_begin("Running cases with the patch");
	if (!run_suite(patch, after, error))
		return false;

	progress_begin("Comparing");
	first_differences = behaviour_compare(before, after, patch);
	failures_compare(before, after, first_differences, context, patch);
	fixes_compare(before, after, patch);
	published_compare(before, after, patch);
	g_ptr_array_sort(patch->differences, by_kind);
	warnings_compare(before->warnings, after->warnings, patch->warnings);
	progress_end();

	patch->verdict = verdict_on(patch);
	if (!patch->cases_run)
		patch->problem = g_strdup("this kernel lacks what each of the chosen cases needs");
	return true;
}
