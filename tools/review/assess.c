// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/assess.h"

#include "tools/compare/warnings.h"
#include "tools/review/behaviour.h"
#include "tools/review/fixes.h"
#include "tools/review/hunks.h"
#include "tools/review/report/changes.h"
#include "tools/review/sysfs.h"
#include "tools/util/progress.h"

static bool count_removed_lines(struct review_patch *patch, struct counted_kernel *before,
				GError **error)
{
	return !hunks_remove_code(patch, before->build) ||
	       (counted_run_as_base(before, error) &&
		hunks_set_statuses(patch, '-', before->counters, error));
}

static bool run_both(struct review_patch *patch, struct counted_kernel *before,
		     struct counted_kernel *after, GError **error)
{
	hunks_locate(patch, '-', before->build);
	hunks_locate(patch, '+', after->build);
	progress_begin("Running cases with the patch");
	if (!counted_run(after, error) || !hunks_set_statuses(patch, '+', after->counters, error) ||
	    !count_removed_lines(patch, before, error))
		return false;
	if (!before->instance->transcripts)
		instance_run_as_base(before->instance, after->instance->plan);
	return true;
}

static void clear_case(void *data)
{
	struct failing_case *failing = data;

	for (enum side side = 0; side < SIDES; side++)
		outcome_free(failing->of[side]);
}

static GArray *find_failing_cases(struct instance *before, struct instance *after)
{
	GArray *cases = g_array_new(false, false, sizeof(struct failing_case));

	g_array_set_clear_func(cases, clear_case);
	for (guint i = 0; i < after->transcripts->len; i++) {
		const struct transcript *transcript = after->transcripts->pdata[i];
		struct outcome *old = instance_outcome(before, i),
			       *new = instance_outcome(after, i);
		struct failing_case failing = { { old, new }, transcript->digest.complete };

		if (old->failures->len || new->failures->len || new->errors->len ||
		    (new->skip && !old->skip))
			g_array_append_val(cases, failing);
		else
			clear_case(&failing);
	}
	return cases;
}

static void compare_warnings(const struct counted_kernel *before,
			     const struct counted_kernel *after, struct review_patch *patch)
{
	g_autoptr(GPtrArray) old = warnings_read(before->build->work_dir);
	g_autoptr(GPtrArray) new = warnings_read(after->build->work_dir);

	warnings_compare(old, new, patch->warnings);
}

/* gcov cannot tell which rows of a table are read, so an effect on a case counts as proof. */
static void credit_tables(struct review_patch *patch)
{
	for (guint i = 0; i < patch->files->len; i++) {
		GArray *lines = ((struct changed_file *)patch->files->pdata[i])->lines;

		for (guint j = 0; j < lines->len; j++)
			if (g_array_index(lines, struct changed_line, j).status == LINE_TABLE)
				g_array_index(lines, struct changed_line, j).status = LINE_RAN;
	}
}

static bool has_effect(const struct review_patch *patch)
{
	return patch->differences->len || patch->failures->len || patch->fixes->len;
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
	const struct change_reach reach = reach_of(patch);

	if (patch->failures->len)
		return REVIEW_FAILS;
	if (patch->errors->len || !patch->cases_run)
		return REVIEW_CANNOT_JUDGE;
	return reach.ran || has_effect(patch) || (reach.frames && !reach.all) ? REVIEW_GOOD
									      : REVIEW_NOT_RUN;
}

bool assess_patch(struct review_patch *patch, struct counted_kernel *before,
		  struct counted_kernel *after, const struct explanation_context *context,
		  GError **error)
{
	g_autoptr(GHashTable) first_differences = NULL;
	g_autoptr(Comparison) comparison = NULL;
	g_autoptr(GArray) cases = NULL;

	if (!run_both(patch, before, after, error))
		return false;

	progress_begin("Comparing");
	comparison =
		comparison_new(after->instance->plan->findings, before->instance, after->instance);
	cases = find_failing_cases(before->instance, after->instance);
	first_differences = behaviour_compare(before->instance, after->instance, patch);
	failures_compare(comparison, cases, first_differences, context, patch);
	fixes_compare(&comparison->judge, cases, patch);
	sysfs_compare(before->instance, after->instance, patch);
	g_ptr_array_sort(patch->differences, by_kind);
	compare_warnings(before, after, patch);
	progress_end();

	/* If changed code ran too, the effect proves nothing about the tables. */
	if (has_effect(patch) && !reach_of(patch).ran)
		credit_tables(patch);
	patch->verdict = verdict_on(patch);
	if (!patch->cases_run)
		patch->problem = g_strdup("this kernel lacks what each of the chosen cases needs");
	return true;
}
