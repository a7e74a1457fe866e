// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/judge.h"

#include "conformance/suite/disputes.h"
#include "conformance/suite/known.h"
#include "driver/event.h"

#define BASE_ERROR "base"

/*
 * One more register access moves every later interrupt, as another seed does. So a failure is
 * tried at so many further seeds, until it is clear how often each side has it.
 */
enum {
	FIRST_SEEDS = 2,
	FEW_SEEDS = 8,
	MANY_SEEDS = 128
};

/* The runs of one case at further seeds, which its failures share. */
struct reruns {
	struct judge *judge;
	const struct outcome *outcome;
	GPtrArray *of[SIDES];
};

static void reruns_clear(struct reruns *reruns)
{
	for (enum side side = 0; side < SIDES; side++)
		if (reruns->of[side])
			g_ptr_array_unref(reruns->of[side]);
}

static const struct outcome *const *rerun(struct reruns *reruns, enum side side, unsigned int seeds)
{
	const struct outcome *outcome = reruns->outcome;
	GPtrArray **runs = &reruns->of[side];

	if (!*runs)
		*runs = g_ptr_array_new_with_free_func(outcome_free);
	if ((*runs)->len < seeds) {
		GPtrArray *more =
			reruns->judge->run(reruns->judge, side, outcome->trial,
					   outcome->seed + 1 + (*runs)->len, seeds - (*runs)->len);

		for (guint i = 0; i < more->len; i++)
			known_recognise(reruns->judge->findings, more->pdata[i]);
		g_ptr_array_extend_and_steal(*runs, more);
	}
	return (const struct outcome *const *)(*runs)->pdata;
}

/* Of the failure at @index. Unless @example is set already, it gets one that the base has. */
static unsigned int count_on_base(struct reruns *reruns, guint index, unsigned int seeds,
				  const struct failure **example)
{
	const struct outcome *const *runs = rerun(reruns, SIDE_BASE, seeds);
	unsigned int count = 0;

	for (unsigned int i = 0; i < seeds; i++) {
		g_autoptr(GPtrArray) pairs =
			pair_failures(&reruns->judge->follower, runs[i], reruns->outcome);

		count += pairs->pdata[index] != NULL;
		*example = *example ?: pairs->pdata[index];
	}
	return count;
}

static unsigned int count_with_patch(struct reruns *reruns, guint index, unsigned int seeds)
{
	const struct outcome *const *runs = rerun(reruns, SIDE_PATCHED, seeds);
	unsigned int count = 0;

	for (unsigned int i = 0; i < seeds; i++)
		count += outcome_find(runs[i], reruns->outcome->failures->pdata[index]) != NULL;
	return count;
}

struct frequency {
	unsigned int seeds, on_base, with_patch;
	const struct failure *example; /* on the base, at any seed; or NULL */
};

static struct frequency measure(struct reruns *reruns, guint index, const struct failure *old)
{
	static const unsigned int rounds[] = { FIRST_SEEDS, FEW_SEEDS, MANY_SEEDS };
	struct frequency found = { .example = old };

	for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
		found.seeds = rounds[i];
		found.on_base = count_on_base(reruns, index, found.seeds, &found.example);
		if (found.on_base == found.seeds)
			break;
		found.with_patch = count_with_patch(reruns, index, found.seeds);
		if (found.example && found.with_patch <= found.on_base + found.seeds / 4)
			break;
		/* A sweep takes long, and leaves little to chance. */
		if (found.seeds == FEW_SEEDS &&
		    (reruns->outcome->points || (!found.example && found.with_patch == FEW_SEEDS)))
			break;
	}
	return found;
}

static void object(struct failure *failure, char *why_not_excused)
{
	failure->origin = ORIGIN_NEW;
	g_free(failure->why_not_excused);
	failure->why_not_excused = why_not_excused;
}

static void excuse(struct failure *failure, enum origin origin, const struct failure *old)
{
	failure->origin = origin;
	failure->finding = old->finding;
	failure->is_consequence = old->is_consequence;
	g_free(failure->why_not_excused);
	failure->why_not_excused = g_strdup(old->why_not_excused);
}

static void blame_patch(struct failure *failure)
{
	if (failure_is_known(failure))
		object(failure, g_strdup("without the patch this case does not show it"));
}

/* @old is what the base has at the case's own seed, or NULL. */
static void judge_by_seeds(struct reruns *reruns, guint index, const struct failure *old)
{
	struct failure *failure = reruns->outcome->failures->pdata[index];
	const struct frequency found = measure(reruns, index, old);
	const bool as_often = found.with_patch <= 2 * found.on_base + 4;

	if (found.example && as_often)
		excuse(failure, old ? ORIGIN_BASE : ORIGIN_RACE, found.example);
	else if (found.example)
		object(failure,
		       g_strdup_printf(
			       "it shows at %u of %u further seeds, and without the patch at %u",
			       found.with_patch, found.seeds, found.on_base));
	else if (failure_is_known(failure) && found.with_patch <= FIRST_SEEDS)
		failure->origin = ORIGIN_RACE; /* too rare for these seeds to find on either side */
	else
		blame_patch(failure);
}

/* It would hang again at each further seed. */
static bool ran_out_of_time(const struct failure *failure)
{
	return failure->message.cpu == MESSAGE_NO_CPU ||
	       !g_strcmp0(failure->message.symptom, LINUX_ENDLESS_LOOP);
}

/* The patch lets the case go on, or run at all, and there it may meet another of Linux's bugs. */
static bool may_have_hidden(const struct outcome *before, const GPtrArray *pairs)
{
	for (guint i = 0; i < before->failures->len; i++)
		if (!pairs_hold(pairs, before->failures->pdata[i]))
			return true;
	return before->skip;
}

/*
 * The base shows the finding too, and the patch only adds one more instance of it: another access
 * that faults for the same reason, or another point for a sweep to disturb.
 */
static bool is_further_instance(const struct failure *failure, const struct outcome *before)
{
	if (is_kernels_own_report(failure->message.check) ||
	    !outcome_find_finding(before, failure->finding))
		return false;
	for (guint i = 0; i < before->failures->len; i++) {
		const struct failure *old = before->failures->pdata[i];

		if (failures_are_alike(old, failure) &&
		    !g_strcmp0(old->message.step, failure->message.step))
			return true;
	}
	return failure->message.point;
}

static void note_unjudged_base(struct outcome *outcome, struct failure *failure,
			       const struct failure *error)
{
	g_autofree char *text = NULL;

	failure->origin = ORIGIN_UNKNOWN;
	if (!failure_is_known(failure))
		return;
	text = g_strdup_printf("cannot tell whether the base shows %s too: %s",
			       failure->finding->id, error->message.text);
	outcome_add(outcome,
		    &(struct message){ MESSAGE_ERROR, BASE_ERROR, text, .cpu = MESSAGE_NO_CPU },
		    NULL);
}

static bool is_in_question(const struct judge *judge, const struct outcome *outcome,
			   const struct failure *failure)
{
	return !judge->findings_only || known_may_explain(judge->findings, outcome, failure);
}

static void compare_failures(struct judge *judge, struct outcome *outcome,
			     const struct outcome *before)
{
	g_autoptr(GPtrArray) pairs = pair_failures(&judge->follower, before, outcome);
	const bool hidden = may_have_hidden(before, pairs);
	struct reruns reruns = { judge, outcome, { NULL } };

	for (guint i = 0; i < pairs->len; i++) {
		struct failure *failure = outcome->failures->pdata[i];
		const struct failure *old = pairs->pdata[i];
		const bool retry =
			!ran_out_of_time(failure) && is_in_question(judge, outcome, failure);

		if (old && (!retry || outcome->points))
			excuse(failure, ORIGIN_BASE, old);
		else if (!old && before->errors->len)
			note_unjudged_base(outcome, failure, before->errors->pdata[0]);
		else if (!old && failure_is_known(failure) &&
			 (hidden || is_further_instance(failure, before)))
			failure->origin = ORIGIN_FINDING;
		else if (retry)
			judge_by_seeds(&reruns, i, old);
		else
			blame_patch(failure);
	}
	reruns_clear(&reruns);
}

static void note_lost_feature(struct outcome *outcome)
{
	g_autofree char *text = g_strconcat(outcome->skip, ", but the base has it", NULL);

	outcome_add(outcome,
		    &(struct message){ MESSAGE_FAILURE, "feature", text, .cpu = MESSAGE_NO_CPU,
				       .symptom = outcome->skip },
		    NULL);
}

static bool needs_base(const struct judge *judge, const struct outcome *outcome)
{
	for (guint i = 0; i < outcome->failures->len; i++)
		if (is_in_question(judge, outcome, outcome->failures->pdata[i]) ||
		    failure_is_dispute(outcome->failures->pdata[i]))
			return true;
	return outcome->skip;
}

/* NULL if there is no base. */
static struct outcome *run_again(struct judge *judge, enum side side, const struct outcome *outcome)
{
	g_autoptr(GPtrArray) runs = judge->run(judge, side, outcome->trial, outcome->seed, 1);

	return runs ? g_ptr_array_steal_index(runs, 0) : NULL;
}

/* One point of a sweep may show a finding's consequence, and only another its symptom. */
static void judge_as_whole_case(struct judge *judge, struct outcome *outcome)
{
	g_autoptr(Outcome) whole = run_again(judge, SIDE_PATCHED, outcome);

	judge_outcome(judge, whole, NULL);
	for (guint i = 0; i < outcome->failures->len; i++) {
		struct failure *failure = outcome->failures->pdata[i];
		const struct failure *judged = NULL;

		for (guint j = 0; j < whole->failures->len; j++) {
			const struct failure *other = whole->failures->pdata[j];

			if (failures_are_same(other, failure) &&
			    (!judged || other->message.point == failure->message.point))
				judged = other;
		}
		if (judged)
			excuse(failure, judged->origin, judged);
	}
	/* The case's own errors are those of its point. */
	for (guint i = 0; i < whole->errors->len; i++) {
		const struct failure *error = whole->errors->pdata[i];

		if (g_str_equal(error->message.check, BASE_ERROR))
			outcome_add(outcome, &error->message, NULL);
	}
}

void judge_outcome(struct judge *judge, struct outcome *outcome, const struct outcome *before)
{
	g_autoptr(Outcome) on_base = NULL;

	known_recognise(judge->findings, outcome);
	if (!judge->run || !needs_base(judge, outcome))
		return;
	if (outcome->point) {
		judge_as_whole_case(judge, outcome);
		return;
	}
	if (!before) {
		before = on_base = run_again(judge, SIDE_BASE, outcome);
		if (!on_base) {
			disputes_set_aside(outcome, false);
			return;
		}
		known_recognise(judge->findings, on_base);
	}
	compare_failures(judge, outcome, before);
	/* A review lists the base's failures, and needs them to tell what a patch fixes. */
	if (judge->findings_only)
		disputes_set_aside(outcome, true);
	if (outcome->skip && !before->skip && !before->errors->len)
		note_lost_feature(outcome);
}

enum absence judge_absence(struct judge *judge, const struct outcome *before,
			   const struct failure *failure)
{
	struct reruns reruns = { judge, before, { NULL } };
	const struct outcome *const *patched = rerun(&reruns, SIDE_PATCHED, FEW_SEEDS);
	bool remains = false, recurs = false;

	for (unsigned int i = 0; i < FEW_SEEDS && !remains; i++) {
		g_autoptr(GPtrArray) pairs = pair_failures(&judge->follower, before, patched[i]);

		remains = pairs_hold(pairs, failure);
	}
	for (unsigned int i = 0; i < FEW_SEEDS && !remains && !recurs; i++)
		recurs = outcome_find(rerun(&reruns, SIDE_BASE, i + 1)[i], failure);
	reruns_clear(&reruns);
	if (remains)
		return ABSENCE_BY_CHANCE;
	return recurs ? ABSENCE_MENDED : ABSENCE_UNCLEAR;
}
