// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/failures.h"

#include "conformance/suite/execution.h"
#include "tools/review/model.h"
#include "tools/review/timeline.h"
#include "tools/stage/symptom.h"

/* A failure that comes at each of these, and only with the patch, is no matter of chance. */
#define FEW_SEEDS 6
#define MAX_TIMELINES 12

/* A case with something new in it. */
struct novelty {
	const struct trial *trial;
	GPtrArray *remarks; /* the new ones */
};

struct cause {
	char *key;
	bool has_site;
	GPtrArray *novelties;
};

struct comparison {
	const struct stage *before, *after;
	GHashTable *first_differences;
	const struct message_context *context;
	struct review_patch *patch;
	GPtrArray *failing, *unjudged; /* struct cause */
};

static void free_novelty(void *data)
{
	g_ptr_array_unref(((struct novelty *)data)->remarks);
	g_free(data);
}

static void free_cause(void *data)
{
	struct cause *cause = data;

	g_ptr_array_unref(cause->novelties);
	g_free(cause->key);
	g_free(cause);
}

/* No line of the kernel is behind an expectation, so the first difference of its case stands in. */
static char *key_of(const struct comparison *comparison, const struct trial *trial,
		    const struct remark *remark, const char *site)
{
	const void *difference = g_hash_table_lookup(comparison->first_differences, trial);
	const char *rule = remark->rule ? remark->rule : "";

	if (remark->kind == REMARK_ERROR)
		return g_strdup(remark->text);
	if (site)
		return g_strdup_printf("%s %s %s", remark->check, rule, site);
	return g_strdup_printf("%s %s %p", remark->check, rule,
			       g_str_equal(remark->check, "expect") ? difference : NULL);
}

static gboolean has_key(const void *cause, const void *key)
{
	return g_str_equal(((const struct cause *)cause)->key, key);
}

static void file_under_cause(const struct comparison *comparison, GPtrArray *causes,
			     struct novelty novelty)
{
	const struct remark *first = novelty.remarks->pdata[0];
	const char *site = stage_site(comparison->after, first);
	g_autofree char *key = key_of(comparison, novelty.trial, first, site);
	guint index = causes->len;

	if (!g_ptr_array_find_with_equal_func(causes, key, has_key, &index)) {
		const struct cause cause = { g_strdup(key), site,
					     g_ptr_array_new_with_free_func(free_novelty) };

		index = causes->len;
		g_ptr_array_add(causes, g_memdup2(&cause, sizeof(cause)));
	}
	g_ptr_array_ref(novelty.remarks);
	g_ptr_array_add(((struct cause *)causes->pdata[index])->novelties,
			g_memdup2(&novelty, sizeof(novelty)));
}

static void sort_out_case(struct comparison *comparison, guint index)
{
	const struct stage *after = comparison->after;
	const struct trial *trial = &g_array_index(after->plan->trials, struct trial, index);
	const struct transcript *old = comparison->before->transcripts->pdata[index];
	const struct transcript *new = after->transcripts->pdata[index];
	g_autoptr(GPtrArray) failures = g_ptr_array_new(), errors = g_ptr_array_new();
	bool still_fails = false;

	for (guint i = 0; i < new->remarks->len; i++) {
		struct remark *remark = new->remarks->pdata[i];
		g_autofree char *symptom = NULL;
		bool known;

		if (remark->kind == REMARK_ERROR)
			g_ptr_array_add(errors, remark);
		if (remark->kind != REMARK_FAILURE)
			continue;
		known = symptom_finding(after, trial, remark);
		symptom = symptom_of(after, trial, remark);
		if (symptom_is_in(comparison->before, trial, symptom, old))
			still_fails |= !known;
		/* A fix lets a case go on, and there it may meet another of Linux's own bugs. */
		else if (!known || old->digest.complete)
			g_ptr_array_add(failures, remark);
	}
	comparison->patch->still_failing += still_fails;
	/* If the harness gave up on the base, there is no telling whether a failure is new. */
	if (failures->len)
		file_under_cause(comparison,
				 transcript_has(old, REMARK_ERROR) ? comparison->unjudged
								   : comparison->failing,
				 (struct novelty){ trial, failures });
	else if (errors->len)
		file_under_cause(comparison, comparison->unjudged,
				 (struct novelty){ trial, errors });
}

/* Over many seeds, it comes without the patch too, and about as often. */
static bool is_old_race(const struct comparison *comparison, const struct trial *trial,
			const char *symptom)
{
	unsigned int without_patch;

	if (symptom_count(comparison->after, trial, symptom, FEW_SEEDS) == FEW_SEEDS &&
	    !symptom_count(comparison->before, trial, symptom, FEW_SEEDS))
		return false;
	without_patch = symptom_count(comparison->before, trial, symptom, CHANCE_SEEDS);
	return without_patch && symptom_count(comparison->after, trial, symptom, CHANCE_SEEDS) <=
					2 * without_patch + 4;
}

static bool has_only_old_races(const struct comparison *comparison, const struct novelty *novelty)
{
	g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < novelty->remarks->len; i++) {
		const struct remark *remark = novelty->remarks->pdata[i];
		g_autofree char *symptom = symptom_of(comparison->after, novelty->trial, remark);

		/* A case that ran out of time would do so again, a hundred times over. */
		if (remark->cpu == REMARK_NO_CPU ||
		    (g_hash_table_add(tried, g_strdup(symptom)) &&
		     !is_old_race(comparison, novelty->trial, symptom)))
			return false;
	}
	return true;
}

static bool is_chance(const struct comparison *comparison, const struct cause *cause)
{
	if (comparison->failing->len > MAX_CHANCE_CASES || cause->novelties->len > MAX_CHANCE_CASES)
		return false;
	for (guint i = 0; i < cause->novelties->len; i++)
		if (!has_only_old_races(comparison, cause->novelties->pdata[i]))
			return false;
	return true;
}

static char *message_of(const struct comparison *comparison, const struct novelty *novelty)
{
	struct outcome *outcome = outcome_new(novelty->trial), *base = outcome_new(novelty->trial);
	char *message;

	for (guint i = 0; i < novelty->remarks->len; i++)
		outcome_add(outcome, &comparison->after->judge, novelty->remarks->pdata[i]);
	/* Being new, none of these remarks shows on the base. */
	outcome_compare_with_base(outcome, base);
	message = message_compose(outcome, comparison->context);
	outcome_free(base);
	outcome_free(outcome);
	return message;
}

static struct review_failure *describe(const struct comparison *comparison,
				       const struct cause *cause, GPtrArray *list)
{
	struct review_failure *failure =
		review_add_failure(list, message_of(comparison, cause->novelties->pdata[0]));

	for (guint i = 0; i < cause->novelties->len; i++)
		g_ptr_array_add(
			failure->cases,
			trial_name(((const struct novelty *)cause->novelties->pdata[i])->trial));
	return failure;
}

static void report_failure(const struct comparison *comparison, const struct cause *cause)
{
	const struct novelty *first = cause->novelties->pdata[0];
	struct review_patch *patch = comparison->patch;
	struct review_failure *failure;

	if (is_chance(comparison, cause)) {
		describe(comparison, cause, patch->excused);
		return;
	}
	failure = describe(comparison, cause, patch->failures);
	if (patch->failures->len <= MAX_TIMELINES)
		timeline_record(comparison->after, first->trial, first->remarks->pdata[0], failure);
}

/* A line of kernel code says most, and so does a cause that many cases share. */
static int most_telling_first(const void *a, const void *b)
{
	const struct cause *one = *(struct cause *const *)a, *other = *(struct cause *const *)b;

	if (one->has_site != other->has_site)
		return other->has_site - one->has_site;
	return (int)other->novelties->len - (int)one->novelties->len;
}

void failures_compare(const struct stage *before, const struct stage *after,
		      GHashTable *first_differences, const struct message_context *context,
		      struct review_patch *patch)
{
	g_autoptr(GPtrArray) failing = g_ptr_array_new_with_free_func(free_cause);
	g_autoptr(GPtrArray) unjudged = g_ptr_array_new_with_free_func(free_cause);
	struct comparison comparison = { before, after,	  first_differences, context,
					 patch,	 failing, unjudged };

	for (guint i = 0; i < after->transcripts->len; i++)
		sort_out_case(&comparison, i);
	g_ptr_array_sort(failing, most_telling_first);
	for (guint i = 0; i < failing->len; i++)
		report_failure(&comparison, failing->pdata[i]);
	for (guint i = 0; i < unjudged->len; i++)
		describe(&comparison, unjudged->pdata[i], patch->errors);
}
