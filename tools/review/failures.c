// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/failures.h"

#include "tools/review/model.h"
#include "tools/review/timeline.h"

#define MAX_TIMELINES 12

struct cause {
	char *key;
	const struct outcome *outcome; /* the first that has it, */
	const struct failure *failure; /* and there */
	GPtrArray *trials;
};

enum list {
	LIST_NEW,
	LIST_UNJUDGED,
	LIST_RACES,
	LIST_OLD,
	LISTS
};

struct sorting {
	struct comparison *comparison;
	GHashTable *first_differences;
	GPtrArray *causes[LISTS];
};

static void free_cause(void *data)
{
	struct cause *cause = data;

	g_ptr_array_unref(cause->trials);
	g_free(cause->key);
	g_free(cause);
}

/* A failed expectation has no kernel line, so it is grouped by its case's first difference. */
static char *key_of(const struct sorting *sorting, const struct outcome *outcome,
		    const struct failure *failure)
{
	const void *difference = g_hash_table_lookup(sorting->first_differences, outcome->trial);

	if (failure_is_expectation(failure) && !failure_place(failure)->text &&
	    failure->origin != ORIGIN_BASE)
		return g_strdup_printf("%p", difference);
	return outcome_cause(outcome, failure);
}

static struct cause *find_cause(const struct sorting *sorting, enum list list,
				const struct outcome *outcome, const struct failure *failure)
{
	g_autofree char *key = key_of(sorting, outcome, failure);

	for (guint i = 0; i < sorting->causes[list]->len; i++) {
		struct cause *cause = sorting->causes[list]->pdata[i];

		if (g_str_equal(cause->key, key))
			return cause;
	}
	return NULL;
}

static void file_under_cause(const struct sorting *sorting, enum list list,
			     const struct outcome *outcome, const struct failure *failure)
{
	struct cause *cause = find_cause(sorting, list, outcome, failure);

	if (!cause) {
		cause = g_new(struct cause, 1);
		*cause = (struct cause){ key_of(sorting, outcome, failure), outcome, failure,
					 g_ptr_array_new() };
		g_ptr_array_add(sorting->causes[list], cause);
	}
	g_ptr_array_add(cause->trials, (void *)outcome->trial);
}

/*
 * A cause that is proved to be new need not be tried at other seeds in hundreds of further cases.
 */
static bool has_proved_cause(const struct sorting *sorting, const struct failing_case *failing)
{
	const struct outcome *after = failing->of[SIDE_PATCHED];
	g_autoptr(GPtrArray) pairs =
		pair_failures(&sorting->comparison->judge.follower, failing->of[SIDE_BASE], after);
	struct failure *first;
	guint index;

	if (!g_ptr_array_find(pairs, NULL, &index))
		return false;
	first = after->failures->pdata[index];
	if (failure_is_known(first) || !find_cause(sorting, LIST_NEW, after, first))
		return false;
	file_under_cause(sorting, LIST_NEW, after, first);
	return true;
}

static const struct failure *first_of(const struct outcome *outcome, enum origin origin,
				      bool unless_known)
{
	for (guint i = 0; i < outcome->failures->len; i++) {
		const struct failure *failure = outcome->failures->pdata[i];

		if (failure->origin == origin && !(unless_known && failure_is_known(failure)))
			return failure;
	}
	return NULL;
}

static void sort_out_case(const struct sorting *sorting, const struct failing_case *failing)
{
	struct outcome *after = failing->of[SIDE_PATCHED];
	const struct failure *first[LISTS] = { NULL };

	if (has_proved_cause(sorting, failing))
		return;
	judge_outcome(&sorting->comparison->judge, after, failing->of[SIDE_BASE]);
	first[LIST_NEW] = first_of(after, ORIGIN_NEW, false);
	first[LIST_OLD] = first_of(after, ORIGIN_BASE, true);
	if (!first[LIST_NEW]) {
		first[LIST_RACES] = first_of(after, ORIGIN_RACE, false);
		first[LIST_UNJUDGED] = after->errors->len ? after->errors->pdata[0]
							  : first_of(after, ORIGIN_UNKNOWN, false);
	}
	for (enum list list = 0; list < LISTS; list++)
		if (first[list])
			file_under_cause(sorting, list, after, first[list]);
}

/* Causes with a line of kernel code come first, and then those that most cases share. */
static int most_telling_first(const void *a, const void *b)
{
	const struct cause *one = *(struct cause *const *)a, *other = *(struct cause *const *)b;
	const int by_place =
		!failure_place(one->failure)->text - !failure_place(other->failure)->text;

	return by_place ?: (int)other->trials->len - (int)one->trials->len;
}

static struct review_failure *describe(const struct cause *cause,
				       const struct explanation_context *context, GPtrArray *list)
{
	struct review_failure *failure =
		review_add_failure(list, explanation_new(cause->outcome, cause->failure, context));

	for (guint i = 0; i < cause->trials->len; i++)
		g_ptr_array_add(failure->cases, trial_name(cause->trials->pdata[i]));
	return failure;
}

void failures_compare(struct comparison *comparison, const GArray *cases,
		      GHashTable *first_differences, const struct explanation_context *context,
		      struct review_patch *patch)
{
	GPtrArray *const lists[LISTS] = { patch->failures, patch->errors, patch->excused,
					  patch->still_failing };
	struct sorting sorting = { comparison, first_differences, { NULL } };

	for (enum list list = 0; list < LISTS; list++)
		sorting.causes[list] = g_ptr_array_new_with_free_func(free_cause);
	for (guint i = 0; i < cases->len; i++)
		sort_out_case(&sorting, &g_array_index(cases, struct failing_case, i));
	for (enum list list = 0; list < LISTS; list++) {
		g_ptr_array_sort(sorting.causes[list], most_telling_first);
		for (guint i = 0; i < sorting.causes[list]->len; i++) {
			const struct cause *cause = sorting.causes[list]->pdata[i];
			struct review_failure *failure = describe(cause, context, lists[list]);

			if (list == LIST_NEW && i < MAX_TIMELINES)
				timeline_record(comparison->instances[SIDE_PATCHED],
						cause->outcome->trial, &cause->failure->message,
						failure);
		}
		g_ptr_array_unref(sorting.causes[list]);
	}
}
