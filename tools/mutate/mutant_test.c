// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/mutant_test.h"

#include "tools/compare/comparison.h"
#include "tools/util/text.h"

#define TRIALS_PER_RUNNER 8

struct ranked_case {
	guint trial;
	/* Each counts only if those before it are equal, and the lower comes first. */
	uint64_t rank[5];
};

static int by_rank(const void *a, const void *b)
{
	const struct ranked_case *one = a, *other = b;

	for (size_t i = 0; i < G_N_ELEMENTS(one->rank); i++)
		if (one->rank[i] != other->rank[i])
			return one->rank[i] < other->rank[i] ? -1 : 1;
	return (int)one->trial - (int)other->trial;
}

static bool cites(const struct vector_case *vector, const char *rule)
{
	const cJSON *cited;

	cJSON_ArrayForEach(cited, json_get(vector->json, "rules"))
		if (g_strcmp0(cited->valuestring, rule) == 0)
			return true;
	return false;
}

/*
 * A new case is likelier to fail than the same case on another profile. A case's cost is its number
 * of kernel actions, times the number of points if it sweeps.
 */
static GArray *rank_cases(const struct instance *base, const struct test_focus *focus)
{
	GArray *ranked = g_array_new(false, false, sizeof(struct ranked_case));
	unsigned int repeats = 0;

	for (guint i = 0; i < base->plan->specs->len; i++) {
		const struct vector_case *vector = plan_spec(base->plan, i)->trial->vector;
		const struct transcript *transcript = base->transcripts->pdata[i];
		const bool in_unit = focus->pmu && g_str_has_prefix(vector->id, focus->pmu->id);
		struct ranked_case entry;

		repeats = i && vector == plan_spec(base->plan, i - 1)->trial->vector ? repeats + 1
										     : 0;
		entry = (struct ranked_case){
			i,
			{ !in_unit, transcript->points > 0, repeats, !cites(vector, focus->rule),
			  transcript->digest.count * (transcript->points + 1) }
		};
		if (!transcript_has(transcript, MESSAGE_ERROR) &&
		    (!focus->cases || g_hash_table_contains(focus->cases, vector)))
			g_array_append_val(ranked, entry);
	}
	g_array_sort(ranked, by_rank);
	return ranked;
}

static enum mutant_verdict verdict_of(const struct test_focus *focus, const struct outcome *outcome,
				      const struct failure *failure)
{
	const struct message *message = &failure->message;
	const bool hung =
		g_str_equal(message->check, "hang") || g_str_equal(message->check, "storm");
	const bool crashed = g_str_equal(message->check, "crash");

	/* The shim reports the kernel's crashes, with their CPU. This one may be our own. */
	if (message->kind == MESSAGE_ERROR || (crashed && message->cpu == MESSAGE_NO_CPU))
		return MUTANT_ERROR;
	if ((focus->check || focus->rule) &&
	    (!focus->check || g_str_equal(focus->check, message->check)) &&
	    (!focus->rule || g_strcmp0(focus->rule, outcome_rule(outcome, failure)) == 0))
		return MUTANT_CAUGHT;
	if (hung || crashed)
		return hung ? MUTANT_HUNG : MUTANT_CRASHED;
	return focus->check || focus->rule ? MUTANT_CAUGHT_OTHERWISE : MUTANT_CAUGHT;
}

static void keep_best(struct mutant_result *result, const struct test_focus *focus,
		      const struct outcome *outcome, const struct failure *failure)
{
	const struct message *message = &failure->message;
	const char *rule = outcome_rule(outcome, failure);
	const enum mutant_verdict verdict = verdict_of(focus, outcome, failure);
	g_autofree char *evidence = NULL;

	if (verdict <= result->verdict)
		return;
	evidence = g_strconcat(message->check, rule ? ", " : "", rule ? rule : "", ": ",
			       message->text, NULL);
	g_free(result->evidence);
	result->evidence = text_printable(evidence);
	result->verdict = verdict;
	result->trial = outcome->trial;
}

static void examine(struct mutant_result *result, struct comparison *comparison,
		    const struct test_focus *focus, guint index, const struct transcript *new)
{
	struct instance *base = comparison->instances[SIDE_BASE];
	const struct job_spec *spec = plan_spec(base->plan, index);
	const struct transcript *old = base->transcripts->pdata[index];
	g_autoptr(Outcome) before = instance_outcome(base, index);
	g_autoptr(Outcome) after = instance_read(comparison->instances[SIDE_PATCHED], spec, new);
	bool worth_judging = false;

	result->trials++;
	for (guint i = 0; i < after->failures->len; i++)
		worth_judging |=
			verdict_of(focus, after, after->failures->pdata[i]) > result->verdict;
	if (worth_judging)
		judge_outcome(&comparison->judge, after, before);
	for (guint i = 0; i < after->failures->len; i++)
		if (((const struct failure *)after->failures->pdata[i])->origin == ORIGIN_NEW)
			keep_best(result, focus, after, after->failures->pdata[i]);
	if (after->errors->len)
		keep_best(result, focus, after, after->errors->pdata[0]);
	if (!result->trial && old->digest.of_all != new->digest.of_all)
		result->trial = spec->trial;
}

/* A kernel that hangs once will do so again and again, and that takes long. */
static bool is_over(const struct mutant_result *result, const struct test_focus *focus)
{
	return result->verdict == MUTANT_CAUGHT || result->verdict == MUTANT_HUNG ||
	       (result->verdict == MUTANT_CRASHED && !focus->check && !focus->rule);
}

struct mutant_result mutant_test(const struct mutate_context *context,
				 const struct mutant_build *mutant_build,
				 const struct test_focus *focus)
{
	const struct plan *plan = context->base->plan;
	const struct kernel_build build = {
		.runner = mutant_build->runner,
		.release = mutant_build->build->release,
		.work_dir = mutant_build->work.dir,
		.sandboxed = mutant_build->build->sandboxed,
	};
	struct instance *mutant = instance_new(&build, mutant_build->jobs);
	struct comparison *comparison = comparison_new(plan->findings, context->base, mutant);
	const guint batch = mutant_build->jobs == 1 ? 1 : mutant_build->jobs * TRIALS_PER_RUNNER;
	g_autoptr(GArray) ranked = rank_cases(context->base, focus);
	struct mutant_result result = { .verdict = MUTANT_SURVIVED };

	for (guint first = 0; first < ranked->len && !is_over(&result, focus); first += batch) {
		const struct ranked_case *entry = &g_array_index(ranked, struct ranked_case, first);
		g_autoptr(GArray) specs = g_array_new(false, false, sizeof(struct job_spec));
		g_autoptr(GPtrArray) results = NULL;

		for (guint i = 0; i < MIN(batch, ranked->len - first); i++)
			g_array_append_vals(specs, plan_spec(plan, entry[i].trial), 1);
		results = job_specs_run(mutant->pool, specs, false);
		for (guint i = 0; i < results->len && !is_over(&result, focus); i++)
			examine(&result, comparison, focus, entry[i].trial, results->pdata[i]);
	}
	comparison_free(comparison);
	instance_free(mutant);
	return result;
}
