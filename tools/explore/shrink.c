// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/shrink.h"

#include "tools/explore/interruption.h"
#include "tools/explore/simplify.h"

/* Several times what the longest generated case usually takes. */
#define MAX_ATTEMPTS 1500

static bool adopt(struct shrinking *shrinking, const struct experiment *experiment)
{
	const struct first_failure first = first_failure_of(experiment->outcome);
	g_autofree char *cause = first.failure ? cause_of(first.failure) : NULL;

	if (g_strcmp0(cause, shrinking->cause) != 0 || (first.finding && !shrinking->after))
		return false;
	generated_case_free(shrinking->generated_case);
	shrinking->generated_case = generated_case_copy(experiment->generated_case);
	shrinking->after = first.finding;
	return true;
}

enum progress {
	PROGRESS_NONE,
	PROGRESS_MADE,
	PROGRESS_IMPOSSIBLE,
};

/* Tries an edit for each job, and takes the first that works, as if they had run in turn. */
static enum progress try_edits(struct shrinking *shrinking, struct simplification *next,
			       unsigned int *attempts_left)
{
	g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(generated_case_free);
	g_autoptr(GArray) edits = g_array_new(false, false, sizeof(struct simplification));
	g_autoptr(GArray) experiments = NULL;

	while (candidates->len <
	       MIN(shrinking->kernels->instances[SIDE_PATCHED]->jobs, *attempts_left)) {
		struct generated_case *candidate = simplify(shrinking->generated_case, next);

		if (!candidate)
			break;
		g_array_append_vals(edits, next, 1);
		g_ptr_array_add(candidates, candidate);
		next->place++;
	}
	experiments = experiments_run(shrinking->kernels, candidates, false);
	for (guint i = 0; i < candidates->len; i++) {
		--*attempts_left;
		if (adopt(shrinking, &g_array_index(experiments, struct experiment, i))) {
			*next = g_array_index(edits, struct simplification, i);
			return PROGRESS_MADE;
		}
	}
	return candidates->len ? PROGRESS_NONE : PROGRESS_IMPOSSIBLE;
}

void shrink(struct shrinking *shrinking)
{
	unsigned int attempts_left = MAX_ATTEMPTS;
	bool changed;

	do {
		struct simplification next = { 0 };
		enum progress progress = PROGRESS_NONE;

		changed = false;
		while (progress != PROGRESS_IMPOSSIBLE && !interruption_came()) {
			progress = try_edits(shrinking, &next, &attempts_left);
			changed |= progress == PROGRESS_MADE;
		}
	} while (changed);
}
