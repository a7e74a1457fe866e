// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/fixes.h"

#include "tools/review/model.h"

enum change {
	CHANGE_NONE, /* or the case no longer gets far enough to tell */
	CHANGE_GONE,
	CHANGE_ALTERED,
	CHANGE_REVEALED,
	CHANGE_UNCLEAR,
	CHANGES,
};

/* A finding, or another cause of failure, over all the cases that show it. */
struct bug {
	char *key;
	const struct failure *example;
	GPtrArray *cases[CHANGES];	/* their names */
	const struct failure *was, *is; /* in the first case that is altered; either may be NULL */
};

static void free_bug(void *data)
{
	struct bug *bug = data;

	for (enum change change = 0; change < CHANGES; change++)
		g_ptr_array_unref(bug->cases[change]);
	g_free(bug->key);
	g_free(bug);
}

static struct bug *bug_of(GPtrArray *bugs, const struct outcome *outcome,
			  const struct failure *failure)
{
	g_autofree char *key =
		failure->finding ? g_strdup(failure->finding->id) : outcome_cause(outcome, failure);
	struct bug *bug;

	for (guint i = 0; i < bugs->len; i++)
		if (g_str_equal(((struct bug *)bugs->pdata[i])->key, key))
			return bugs->pdata[i];
	bug = g_new(struct bug, 1);
	*bug = (struct bug){ g_steal_pointer(&key), .example = failure };
	for (enum change change = 0; change < CHANGES; change++)
		bug->cases[change] = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(bugs, bug);
	return bug;
}

/* One bug in one case. */
struct bug_in_case {
	const struct failure *kept,
		*lost;		      /* the first of the base's failures of each kind, or NULL */
	const struct failure *gained; /* a failure with the patch that takes their place */
	bool is_hidden;		      /* by a new failure or an early end */
};

static bool is_of_bug(const struct failure *failure, const struct failure *first)
{
	return first->finding ? failure->finding == first->finding
			      : failures_are_same(failure, first);
}

static struct bug_in_case follow(const struct failing_case *failing, const GPtrArray *pairs,
				 const struct failure *first)
{
	const GPtrArray *old = failing->of[SIDE_BASE]->failures;
	const GPtrArray *new = failing->of[SIDE_PATCHED]->failures;
	struct bug_in_case in_case = { .is_hidden = !failing->is_complete };

	for (guint i = old->len; i-- > 0;)
		if (is_of_bug(old->pdata[i], first))
			*(pairs_hold(pairs, old->pdata[i]) ? &in_case.kept : &in_case.lost) =
				old->pdata[i];
	for (guint i = new->len; i-- > 0;) {
		const struct failure *failure = new->pdata[i];

		if (pairs->pdata[i] || failure->origin == ORIGIN_RACE)
			continue;
		in_case.is_hidden |= failure->origin == ORIGIN_NEW;
		if (first->finding && failure->finding == first->finding)
			in_case.gained = failure;
		if (in_case.lost && failure->origin == ORIGIN_NEW &&
		    !g_strcmp0(failure->message.step, in_case.lost->message.step))
			in_case.gained = failure;
	}
	return in_case;
}

static enum change change_of(struct judge *judge, const struct outcome *before,
			     const struct bug_in_case *in_case)
{
	static const enum change by_absence[] = {
		[ABSENCE_MENDED] = CHANGE_GONE,
		[ABSENCE_BY_CHANCE] = CHANGE_NONE,
		[ABSENCE_UNCLEAR] = CHANGE_UNCLEAR,
	};
	enum change change;

	if (in_case->gained)
		return CHANGE_ALTERED;
	if (!in_case->lost || in_case->is_hidden)
		return CHANGE_NONE;
	change = by_absence[judge_absence(judge, before, in_case->lost)];
	if (in_case->kept)
		return change == CHANGE_GONE ? CHANGE_ALTERED : CHANGE_NONE;
	return change;
}

static void note_case(GPtrArray *bugs, struct judge *judge, const struct failing_case *failing)
{
	const struct outcome *before = failing->of[SIDE_BASE], *after = failing->of[SIDE_PATCHED];
	g_autoptr(GPtrArray) pairs = pair_failures(&judge->follower, before, after);
	g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);

	for (guint i = 0; i < before->failures->len; i++) {
		struct bug *bug = bug_of(bugs, before, before->failures->pdata[i]);
		struct bug_in_case in_case;
		enum change change;

		if (!g_hash_table_add(noted, bug))
			continue;
		in_case = follow(failing, pairs, before->failures->pdata[i]);
		change = change_of(judge, before, &in_case);
		if (change == CHANGE_ALTERED && !bug->cases[change]->len) {
			bug->was = in_case.lost;
			bug->is = in_case.gained;
		}
		g_ptr_array_add(bug->cases[change], trial_name(before->trial));
	}
	for (guint i = 0; i < after->failures->len; i++) {
		const struct failure *failure = after->failures->pdata[i];
		struct bug *bug =
			failure->origin == ORIGIN_FINDING ? bug_of(bugs, after, failure) : NULL;

		if (bug && g_hash_table_add(noted, bug))
			g_ptr_array_add(bug->cases[CHANGE_REVEALED], trial_name(after->trial));
	}
}

static void copy_names(GPtrArray *to, GPtrArray *from)
{
	g_ptr_array_extend(to, from, (GCopyFunc)(void (*)(void))g_strdup, NULL);
}

static struct review_fix *add_fix(struct review_patch *patch, enum fix_kind kind,
				  const struct bug *bug, enum change change)
{
	const struct finding *finding = bug->example->finding;
	struct review_fix *fix =
		review_add_fix(patch, kind, finding ? finding->id : NULL,
			       finding ? finding->about : bug->example->message.text);

	copy_names(fix->cases, bug->cases[change]);
	return fix;
}

static void add_symptom(struct review_fix *fix, const char *label, const struct failure *failure)
{
	if (failure)
		g_ptr_array_add(fix->detail,
				g_strconcat(label,
					    failure_place(failure)->text ?: failure->message.check,
					    ": ", failure->message.text, NULL));
}

static void report(const struct bug *bug, struct review_patch *patch)
{
	const bool remains = bug->cases[CHANGE_NONE]->len || bug->cases[CHANGE_ALTERED]->len;
	struct review_fix *fix;

	if (bug->cases[CHANGE_GONE]->len) {
		fix = add_fix(patch, remains ? FIX_PARTIAL : FIX_WHOLE, bug, CHANGE_GONE);
		copy_names(fix->detail, bug->cases[CHANGE_NONE]);
		copy_names(fix->detail, bug->cases[CHANGE_ALTERED]);
	}
	if (bug->cases[CHANGE_ALTERED]->len) {
		fix = add_fix(patch, FIX_ALTERED, bug, CHANGE_ALTERED);
		add_symptom(fix, "no longer: ", bug->was);
		add_symptom(fix, "now: ", bug->is);
	}
	if (bug->cases[CHANGE_REVEALED]->len)
		add_fix(patch, FIX_REVEALED, bug, CHANGE_REVEALED);
}

void fixes_compare(struct judge *judge, const GArray *cases, struct review_patch *patch)
{
	g_autoptr(GPtrArray) bugs = g_ptr_array_new_with_free_func(free_bug);

	for (guint i = 0; i < cases->len; i++)
		note_case(bugs, judge, &g_array_index(cases, struct failing_case, i));
	for (guint i = 0; i < bugs->len; i++)
		report(bugs->pdata[i], patch);
}
