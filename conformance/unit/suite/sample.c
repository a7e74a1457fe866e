// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/suite/sample.h"

#include "conformance/suite/known.h"

const struct message old_bug = { MESSAGE_FAILURE, .check = "leak", .text = "2 pages are left" };
const struct message fixed_bug = { MESSAGE_FAILURE, .check = "warn", .text = "WARN_ON(x)",
				   .symptom = "WARN" };
const struct message new_bug = { MESSAGE_FAILURE, .check = "warn", .text = "BUG_ON(y)",
				 .symptom = "BUG" };
const struct message harness_error = { MESSAGE_ERROR, .check = "shim", .text = "no kfoo()" };
const struct message missing_feature = { MESSAGE_SKIP, .check = "needs", .text = "no aux_pause" };

static struct selection *selection;
static GPtrArray *outcomes;

void sample_set_up(void)
{
	fixture_set_up();
	fixture_write("vectors/pt/a.json",
		      VECTOR(CASE("pt/a/b", "'rules': ['PT-A', 'PT-D'], 'cpus': {'names': ['mtc']},"
					    "\n" DRIVER_STEPS)));
	selection = selection_new(fixture_catalog(), &(struct selection_request){ 0 }, NULL);
	ck_assert_ptr_nonnull(selection);
	outcomes = g_ptr_array_new_with_free_func(outcome_free);
}

void sample_tear_down(void)
{
	g_ptr_array_unref(outcomes);
	selection_free(selection);
	fixture_tear_down();
}

static unsigned int find(G_GNUC_UNUSED struct locator *locator, const struct stack *stack,
			 struct place *places, unsigned int room)
{
	const unsigned int count = MIN(stack->count, room);

	for (unsigned int i = 0; i < count; i++) {
		const unsigned int line = stack->frames[i];
		const char *function = line < 500 ? "pt_config_start" : "pt_event_start";
		g_autofree char *text = g_strdup_printf("pt.c:%u %s", line, function);

		places[i] = (struct place){ g_intern_string("pt.c"), g_intern_string(function),
					    line, g_intern_string(text) };
	}
	return count;
}

struct outcome *sample_run(const char *release, uint64_t seed,
			   const struct message *const *messages)
{
	struct outcome *outcome =
		outcome_new(&g_array_index(selection->trials, struct trial, 0), release, seed);

	for (; messages && *messages; messages++)
		outcome_add(outcome, *messages, &(struct locator){ find });
	return outcome;
}

struct outcome *sample_outcome(const char *release, const struct message *const *messages)
{
	struct outcome *outcome = sample_run(release, 1, messages);

	g_ptr_array_add(outcomes, outcome);
	known_recognise(fixture_catalog()->findings, outcome);
	return outcome;
}
