// SPDX-License-Identifier: GPL-2.0-only
/* Which steps may race in a sweep, and what is sure afterwards, whichever side wins. */
#include "conformance/generate/values.h"
#include "conformance/steps/step.h"
#include "tools/explore/state_rule.h"

/* After these, the task on the operation's CPU depends on the race. */
#define SCHEDULING STRINGS("cpu", "switch", "preempt", "sleep", "migrate", "exit", "replug")

enum outcome {
	IMPOSSIBLE,
	SOME_SKIPPED,
	ALL_TAKEN
};

/* Whether the harness passes over a @step that has lost the race, with no harm to later ones. */
static bool can_skip(const struct case_state *state, const cJSON *step)
{
	const char *verb = step->child->string;

	/* The next step would be taken by whichever task is there. */
	if (g_str_equal(verb, "switch"))
		return false;
	if (g_str_equal(verb, "fork"))
		return json_get(step, "expect") && !*state_running(state);
	if (g_strv_contains(
		    STRINGS("run", "preempt", "rename", "unshare", "map", "fault", "kernel_text"),
		    verb))
		return !*state_running(state);
	/* An event that is never opened has no name, but one whose task has gone is refused. */
	if (g_str_equal(verb, "open") &&
	    (!json_get(step, "expect") || json_get(step, "group") || json_get(step, "output")))
		return false;
	return !state_has_names(state, step);
}

/* Takes the side that comes second. Like the first, it starts on @cpu. */
static enum outcome take_loser(struct case_state *state, const cJSON *list, unsigned int cpu)
{
	enum outcome outcome = ALL_TAKEN;

	state->cpu = cpu;
	for (cJSON *step = list->child; step; step = step->next) {
		if (state_take(state, step))
			continue;
		if (!can_skip(state, step))
			return IMPOSSIBLE;
		outcome = SOME_SKIPPED;
	}
	return outcome;
}

/* Processes from @first_new on are numbered in the order of the race. */
static bool merge_tasks(struct case_state *state, const struct case_state *other, int first_new)
{
	for (unsigned int i = 0; i < state->task_count; i++) {
		const struct live_task *task = &state->tasks[i];
		const struct live_task *twin = state_task_named(other, task->name);

		if (!twin || MIN(task->process, first_new) != MIN(twin->process, first_new))
			return false;
		state->threads[task->process] =
			MAX(state->threads[task->process], other->threads[twin->process]);
	}
	return state->task_count == other->task_count;
}

static void merge_mappings(struct case_state *state, const struct case_state *other)
{
	for (unsigned int i = 0; i < state->event_count; i++) {
		struct open_event *event = &state->events[i];
		const struct open_event *twin = state_event_named(other, event->name);

		event->record_pages = twin ? MIN(event->record_pages, twin->record_pages) : 0;
		event->aux_pages = twin ? MIN(event->aux_pages, twin->aux_pages) : 0;
	}
}

/* Each side must be possible if it comes first, and one order must leave no step out. */
bool state_take_sweep(struct case_state *state, cJSON *step)
{
	const cJSON *disturbance = step->child, *operation = json_get(step, "steps");
	const int first_new = (int)(STATE_FIRST_TASKS + state->forks);
	const unsigned int first_cpu = state->cpu;
	struct case_state late, early; /* by when the disturbance comes */
	enum outcome if_late, if_early;
	unsigned int last_cpu;
	bool schedules;

	state->sweeping = true;
	late = early = *state;
	if (!state_take_list(&late, operation) || !state_take_list(&early, disturbance))
		return false;
	schedules = steps_find(disturbance, SCHEDULING);
	/* It does not wait for a CPU that the disturbance has. */
	if (schedules && steps_find(operation, STRINGS("vmx")))
		return false;
	last_cpu = late.cpu;
	if_late = take_loser(&late, disturbance, first_cpu);
	if (late.crashed) {
		*state = late;
		return true;
	}
	if_early = take_loser(&early, operation, first_cpu);
	if (MIN(if_late, if_early) == IMPOSSIBLE || MAX(if_late, if_early) != ALL_TAKEN)
		return false;

	*state = if_late == ALL_TAKEN ? late : early;
	state->sweeping = false;
	state->cpu = last_cpu;
	/* A task that "replug" has displaced stays on the CPU where it made a call meanwhile. */
	if (schedules || steps_find(operation, STRINGS("replug")))
		state_set_name(state->running[last_cpu], "");
	merge_mappings(state, if_late == ALL_TAKEN ? &early : &late);
	return merge_tasks(state, if_late == ALL_TAKEN ? &early : &late, first_new);
}
