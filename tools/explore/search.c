// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/search.h"

#include <inttypes.h>
#include <unistd.h>

#include "tools/explore/interruption.h"
#include "tools/explore/output_folder.h"
#include "tools/explore/replay.h"
#include "tools/explore/shrink.h"
#include "tools/util/progress.h"

/* Each round is derived from the rounds before it, so this, and not -j, decides what is found. */
#define ROUND 64
/* For shrinking what the last round has found. */
#define GRACE_SECONDS 30

struct state {
	const struct search *search;
	uint64_t dice;
	gint64 start;
	struct edges edges; /* of all units */
};

static uint64_t seconds_spent(const struct state *state)
{
	return (g_get_monotonic_time() - state->start) / G_TIME_SPAN_SECOND;
}

static void show_progress(const struct state *state, const char *activity)
{
	const struct results *results = state->search->results;

	progress_rename("%s: %" PRIu64 " cases, %u edges, %u new, %u known, %u errors", activity,
			results->cases, results->edges, results_total(results, ENTRY_FAILURE),
			results_total(results, ENTRY_KNOWN), results_total(results, ENTRY_ERROR));
}

/* The failure of the shrunk case has other numbers in it than the one that led to it. */
static bool publish(const struct search *search, const struct shrinking *shrinking,
		    const struct failure *original, GError **error)
{
	static const char *const tags[ENTRY_KINDS] = {
		[ENTRY_FAILURE] = "",
		[ENTRY_ERROR] = "error",
		[ENTRY_AFTER_KNOWN] = "after-known",
	};
	g_autoptr(GPtrArray) generated_cases = g_ptr_array_new();
	g_autoptr(GArray) experiments = NULL;
	g_autofree char *cause = NULL;
	const struct failure *failure;
	struct saved saved;
	bool good;

	g_ptr_array_add(generated_cases, shrinking->generated_case);
	experiments = experiments_run(search->kernels, generated_cases, false);
	failure = first_failure_of(((struct experiment *)experiments->data)->outcome).failure;
	cause = failure ? cause_of(failure) : NULL;
	if (g_strcmp0(cause, shrinking->cause) != 0)
		failure = original;
	if (!output_folder_put(search->folder, tags[results_kind_of(failure, shrinking->after)],
			       shrinking->generated_case, failure, &saved, error))
		return false;
	results_add(search->results, failure, shrinking->after, saved.path);
	good = shrinking->after ||
	       replay_print(saved.path, shrinking->generated_case, search->catalog, search->kernels,
			    &search->context, error);
	g_free(saved.path);
	return good;
}

/* The case is saved as it is first, so that even SIGKILL loses nothing. */
static bool investigate(const struct state *state, const struct generated_case *generated_case,
			const struct first_failure *first, GError **error)
{
	const struct search *search = state->search;
	g_autofree char *cause = cause_of(first->failure);
	struct shrinking shrinking = { search->kernels, cause, .after = first->finding };
	struct saved draft;
	bool good;

	if (!output_folder_put(search->folder, "unshrunk", generated_case, first->failure, &draft,
			       error))
		return false;
	show_progress(state, "Shrinking");
	shrinking.generated_case = generated_case_copy(generated_case);
	shrink(&shrinking);
	good = publish(search, &shrinking, first->failure, error);
	if (good && draft.is_new)
		unlink(draft.path);
	g_free(draft.path);
	generated_case_free(shrinking.generated_case);
	return good;
}

static const struct target *target_of(const struct search *search, uint64_t case_number)
{
	return &g_array_index(search->targets, struct target, case_number % search->targets->len);
}

static bool digest(struct state *state, const struct experiment *experiment, GError **error)
{
	const struct search *search = state->search;
	const struct first_failure first = first_failure_of(experiment->outcome);

	/* The children of a case that fails would mostly fail as it does. */
	if (!first.finding && !first.failure)
		corpus_offer(target_of(search, search->results->cases)->corpus,
			     experiment->generated_case, experiment->edges, &state->dice);
	search->results->edges += edges_merge(&state->edges, experiment->edges);
	return results_count(search->results, &first) ||
	       investigate(state, experiment->generated_case, &first, error);
}

static bool run_round(struct state *state, GError **error)
{
	const struct search *search = state->search;
	const uint64_t first = search->results->cases;
	const uint64_t size = search->count ? MIN(ROUND, search->count - first) : ROUND;
	g_autoptr(GPtrArray) generated_cases = g_ptr_array_new_with_free_func(generated_case_free);
	g_autoptr(GArray) experiments = NULL;

	show_progress(state, "Exploring");
	while (generated_cases->len < size)
		g_ptr_array_add(
			generated_cases,
			next_case(target_of(search, first + generated_cases->len), &state->dice));
	experiments = experiments_run(search->kernels, generated_cases, true);
	for (guint i = 0; i < experiments->len; i++)
		if (!digest(state, &g_array_index(experiments, struct experiment, i), error))
			return false;
	return true;
}

static bool is_over(const struct state *state)
{
	const struct search *search = state->search;

	return interruption_came() || (search->count && search->results->cases == search->count) ||
	       (search->seconds && seconds_spent(state) >= search->seconds);
}

bool search_run(const struct search *search, GError **error)
{
	struct state state = { search, search->seed, .start = g_get_monotonic_time() };
	bool good;

	interruption_catch(search->seconds ? search->seconds + GRACE_SECONDS : 0);
	progress_begin("Exploring");
	do
		good = run_round(&state, error);
	while (good && !is_over(&state));
	progress_end();
	return good;
}
