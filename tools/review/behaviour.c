// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/behaviour.h"

#include "tools/review/first_difference.h"
#include "tools/review/model.h"
#include "tools/util/text.h"

/* Cases that are listed at once, which bounds memory. */
#define BATCH_SIZE 32

/* Differences with the same cause are reported once. */
struct cause {
	char *key;
	char *site;	   /* of a changed value; or NULL */
	GPtrArray *fields; /* that changed, in any of its cases */
	struct review_difference *difference;
};

struct comparison {
	const struct instance *before, *after;
	struct review_patch *patch;
	GPtrArray *causes;
	GHashTable *first_differences;
	guint batch[BATCH_SIZE]; /* the place in the plan of each job spec that waits to be run */
};

static void free_cause(void *data)
{
	struct cause *cause = data;

	g_free(cause->key);
	g_free(cause->site);
	g_ptr_array_unref(cause->fields);
	g_free(cause);
}

static enum difference_kind kind_of(const struct message *action)
{
	if (g_str_equal(action->check, TAG_ACCESS))
		return DIFFERENCE_REGISTERS;
	return g_str_equal(action->check, TAG_RECORD) ? DIFFERENCE_RECORDS : DIFFERENCE_ERRNO;
}

/* A result or a record reaches the user when no kernel code is running, so the step is its site. */
static struct review_side side_of(const struct instance *instance, const struct trial *trial,
				  const struct message *action, bool lacks_one)
{
	const struct vector_case *vector = trial->vector;
	struct review_side side = { 0 };

	if (!action)
		return side;
	side.text = g_strconcat(lacks_one ? "nothing; next is " : "", action->text,
				action->reason ? ", for " : NULL, action->reason, NULL);
	side.site = g_strdup(instance_site(instance, action));
	if (!side.site && action->step)
		side.site = g_strdup_printf("%s:%u step %s", vector->file,
					    vector_case_line(vector, action->step), action->step);
	return side;
}

/* One line of code is one cause, whichever counter or IBS engine it serves. */
static char *key_of(const struct first_difference *first_difference, const char *site)
{
	const struct message *subject = first_difference_subject(first_difference);
	const bool by_site = site && (first_difference->kind != FIRST_DIFFERENCE_CHANGED ||
				      !first_difference->fields->len);

	if (kind_of(subject) == DIFFERENCE_ERRNO)
		return g_strdup(first_difference->summary);
	return g_strdup_printf("%d %s", first_difference->kind,
			       by_site ? site : first_difference->name);
}

static bool share_a_field(GPtrArray *some, const GPtrArray *others)
{
	for (guint i = 0; i < others->len; i++)
		if (g_ptr_array_find_with_equal_func(some, others->pdata[i], g_str_equal, NULL))
			return true;
	return false;
}

static struct cause *find_cause(const struct comparison *comparison, const char *key,
				const char *site, const GPtrArray *fields)
{
	for (guint i = 0; i < comparison->causes->len; i++) {
		struct cause *cause = comparison->causes->pdata[i];

		if (g_str_equal(cause->key, key) &&
		    (!fields->len || share_a_field(cause->fields, fields) ||
		     (site && !g_strcmp0(cause->site, site))))
			return cause;
	}
	return NULL;
}

static struct cause *add_cause(struct comparison *comparison, const struct trial *trial,
			       const struct first_difference *first_difference)
{
	struct cause *cause = g_new0(struct cause, 1);
	struct review_difference *difference = review_add_difference(
		comparison->patch, kind_of(first_difference_subject(first_difference)));

	difference->summary = g_strdup(first_difference->summary);
	difference->before = side_of(comparison->before, trial, first_difference->before,
				     first_difference->kind == FIRST_DIFFERENCE_EXTRA);
	difference->after = side_of(comparison->after, trial, first_difference->after,
				    first_difference->kind == FIRST_DIFFERENCE_MISSING);
	cause->fields = g_ptr_array_new_with_free_func(g_free);
	cause->difference = difference;
	g_ptr_array_add(comparison->causes, cause);
	return cause;
}

static void note_first_difference(struct comparison *comparison, const struct trial *trial,
				  const struct first_difference *first_difference)
{
	const bool is_missing = first_difference->kind == FIRST_DIFFERENCE_MISSING;
	const char *site = instance_site(is_missing ? comparison->before : comparison->after,
					 first_difference_subject(first_difference));
	g_autofree char *key = key_of(first_difference, site);
	struct cause *cause = find_cause(comparison, key, site, first_difference->fields);

	if (!cause) {
		cause = add_cause(comparison, trial, first_difference);
		cause->key = g_steal_pointer(&key);
		cause->site = g_strdup(site);
	}
	for (guint i = 0; i < first_difference->fields->len; i++)
		text_add_once(cause->fields, first_difference->fields->pdata[i]);
	g_ptr_array_add(cause->difference->cases, trial_name(trial));
	g_hash_table_insert(comparison->first_differences, (void *)trial, cause->difference);
}

static GPtrArray *log_lines_tagged(const struct transcript *transcript, const char *const *checks)
{
	GPtrArray *actions = g_ptr_array_new();

	for (guint i = 0; i < transcript->messages->len; i++) {
		struct message *message = transcript->messages->pdata[i];

		if (message->kind == MESSAGE_LOG && g_strv_contains(checks, message->check))
			g_ptr_array_add(actions, message);
	}
	return actions;
}

static struct first_difference *first_difference_of(const struct transcript *before,
						    const struct transcript *after,
						    const char *const *checks)
{
	g_autoptr(GPtrArray) old = log_lines_tagged(before, checks),
			     new = log_lines_tagged(after, checks);

	return first_difference_find(old, new);
}

/* A crash cuts a case short anywhere, and the failure says more about it than a difference can. */
static bool is_cut_short(const struct first_difference *first_difference,
			 const struct digest *before, const struct digest *after)
{
	return (!first_difference->before && !before->complete) ||
	       (!first_difference->after && !after->complete);
}

static void compare_case(struct comparison *comparison, guint index,
			 const struct transcript *before, const struct transcript *after)
{
	static const char *const actions[] = { TAG_ACCESS, TAG_RESULT, TAG_RECORD, NULL };
	static const char *const results[] = { TAG_RESULT, TAG_OTHER_RESULT, NULL };
	const struct trial *trial = plan_spec(comparison->after->plan, index)->trial;
	const struct transcript *old = comparison->before->transcripts->pdata[index];
	const struct transcript *new = comparison->after->transcripts->pdata[index];
	struct first_difference *first = first_difference_of(before, after, actions);
	struct first_difference *result = first_difference_of(before, after, results);

	/* A call that is refused makes none of its accesses, so its errno is the cause. */
	if (result && result->kind == FIRST_DIFFERENCE_CHANGED) {
		note_first_difference(comparison, trial, result);
		if (first && !g_strcmp0(first_difference_subject(first)->step, result->after->step))
			first_difference_free(g_steal_pointer(&first));
	}
	if (first && !is_cut_short(first, &old->digest, &new->digest))
		note_first_difference(comparison, trial, first);
	first_difference_free(first);
	first_difference_free(result);
}

static void compare_batch(struct comparison *comparison, GArray *specs)
{
	g_autoptr(GPtrArray) before = job_specs_run(comparison->before->pool, specs, false);
	g_autoptr(GPtrArray) after = job_specs_run(comparison->after->pool, specs, false);

	for (guint i = 0; i < specs->len; i++)
		compare_case(comparison, comparison->batch[i], before->pdata[i], after->pdata[i]);
	g_array_set_size(specs, 0);
}

GHashTable *behaviour_compare(const struct instance *before, const struct instance *after,
			      struct review_patch *patch)
{
	g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(free_cause);
	g_autoptr(GArray) specs = g_array_new(false, false, sizeof(struct job_spec));
	struct comparison comparison = { before, after, patch, causes,
					 .first_differences = g_hash_table_new(NULL, NULL) };
	const struct plan *plan = after->plan;

	for (guint i = 0; i < plan->specs->len; i++) {
		const struct transcript *old = before->transcripts->pdata[i];
		const struct transcript *new = after->transcripts->pdata[i];
		struct job_spec spec = *plan_spec(plan, i);
		struct observation observation = {
			OBSERVE_ACTIONS,
			.all_results = old->digest.of_results != new->digest.of_results,
		};

		if (transcript_has(old, MESSAGE_SKIP) && transcript_has(new, MESSAGE_SKIP))
			continue;
		patch->cases_run++;
		if (!digest_find_difference(&old->digest, &new->digest, &observation.first,
					    &observation.last)) {
			patch->cases_identical++;
			continue;
		}
		/* It sent no digest, so it timed out, and would do so again. */
		if (!old->digest.count || !new->digest.count)
			continue;
		observation.last += FIRST_DIFFERENCE_LOOKAHEAD;
		spec.observation = observation;
		comparison.batch[specs->len] = i;
		g_array_append_val(specs, spec);
		if (specs->len == BATCH_SIZE)
			compare_batch(&comparison, specs);
	}
	compare_batch(&comparison, specs);
	return comparison.first_differences;
}
