// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/fixes.h"

#include "tools/review/model.h"
#include "tools/stage/symptom.h"

/* So that a failure which merely moved to another seed is not called fixed. */
#define CONFIRMING_SEEDS 8

/* A symptom that the kernel had before the patch. */
struct ailment {
	char *symptom;
	const struct finding *finding; /* or NULL */
	const struct remark *example;
	GPtrArray *trials;
	bool remains; /* or a case that showed it no longer gets far enough to tell */
};

static void free_ailment(void *data)
{
	struct ailment *ailment = data;

	g_free(ailment->symptom);
	g_ptr_array_unref(ailment->trials);
	g_free(ailment);
}

static gboolean has_symptom(const void *ailment, const void *symptom)
{
	return g_str_equal(((const struct ailment *)ailment)->symptom, symptom);
}

static struct ailment *ailment_for(GPtrArray *ailments, const struct stage *stage,
				   const struct trial *trial, const struct remark *remark)
{
	g_autofree char *symptom = symptom_of(stage, trial, remark);
	struct ailment *ailment;
	guint index;

	if (g_ptr_array_find_with_equal_func(ailments, symptom, has_symptom, &index))
		return ailments->pdata[index];
	ailment = g_new(struct ailment, 1);
	*ailment =
		(struct ailment){ g_steal_pointer(&symptom), symptom_finding(stage, trial, remark),
				  remark, g_ptr_array_new(), false };
	g_ptr_array_add(ailments, ailment);
	return ailment;
}

/* A case that stops early, or fails in a new way, shows nothing about what it failed on before. */
static bool shows_a_cure(const struct stage *before, const struct stage *after, guint index)
{
	const struct trial *trial = &g_array_index(after->plan->trials, struct trial, index);
	const struct transcript *new = after->transcripts->pdata[index];

	for (guint i = 0; i < new->remarks->len; i++) {
		const struct remark *remark = new->remarks->pdata[i];
		g_autofree char *symptom = NULL;

		if (remark->kind != REMARK_FAILURE || symptom_finding(after, trial, remark))
			continue;
		symptom = symptom_of(after, trial, remark);
		if (!symptom_is_in(before, trial, symptom, before->transcripts->pdata[index]))
			return false;
	}
	return new->digest.complete;
}

static void note_case(GPtrArray *ailments, const struct stage *before, const struct stage *after,
		      guint index)
{
	struct trial *trial = &g_array_index(before->plan->trials, struct trial, index);
	const struct transcript *old = before->transcripts->pdata[index];

	for (guint i = 0; i < old->remarks->len; i++) {
		const struct remark *remark = old->remarks->pdata[i];
		struct ailment *ailment;

		if (remark->kind != REMARK_FAILURE)
			continue;
		ailment = ailment_for(ailments, before, trial, remark);
		if (!g_ptr_array_find(ailment->trials, trial, NULL))
			g_ptr_array_add(ailment->trials, trial);
		ailment->remains |= !shows_a_cure(before, after, index) ||
				    symptom_is_in(after, trial, ailment->symptom,
						  after->transcripts->pdata[index]);
	}
}

static void report(const struct ailment *ailment, struct review_patch *patch)
{
	const struct finding *finding = ailment->finding;
	struct review_fix *fix = review_add_fix(patch, finding ? finding->id : NULL,
						finding ? finding->about : ailment->example->text);

	for (guint i = 0; i < ailment->trials->len; i++)
		g_ptr_array_add(fix->cases, trial_name(ailment->trials->pdata[i]));
}

void fixes_compare(const struct stage *before, const struct stage *after,
		   struct review_patch *patch)
{
	g_autoptr(GPtrArray) ailments = g_ptr_array_new_with_free_func(free_ailment);

	for (guint i = 0; i < before->transcripts->len; i++)
		note_case(ailments, before, after, i);
	for (guint i = 0; i < ailments->len; i++) {
		const struct ailment *ailment = ailments->pdata[i];
		const struct trial *first = ailment->trials->pdata[0];

		if (!ailment->remains &&
		    !symptom_count(after, first, ailment->symptom, CONFIRMING_SEEDS) &&
		    symptom_count(before, first, ailment->symptom, CONFIRMING_SEEDS))
			report(ailment, patch);
	}
}
