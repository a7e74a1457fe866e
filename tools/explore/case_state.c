// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/case_state.h"

#include "conformance/harness/tasks.h"
#include "conformance/steps/kind.h"
#include "conformance/steps/step.h"
#include "tools/explore/state_rule.h"

#define FIRST_CPU 1

struct case_state state_at_boot(const struct profile *profile)
{
	return (struct case_state){
		.profile = profile,
		.tasks = { { TASK_APP, 0, .is_first_thread = true, .is_root = true },
			   { TASK_OTHER, 1, .is_first_thread = true, .is_root = true },
			   { TASK_NOBODY, 2, .is_first_thread = true } },
		.task_count = STATE_FIRST_TASKS,
		.threads = { 1, 1, 1 },
		.running = TASK_APP,
		.cpu = FIRST_CPU,
	};
}

static bool names_exist(const struct case_state *state, const cJSON *step)
{
	for (const struct member *member = step_kind_of(step)->members; member->key; member++) {
		const char *name = json_get_string(step, member->key, NULL);

		/* No event has the default name, so "event" is never optional. */
		if (member->shape == &shape_event_name &&
		    (name || g_str_equal(member->key, "event")) && !state_event_named(state, name))
			return false;
		if (member->shape == &shape_task_name && name && !state_task_named(state, name))
			return false;
	}
	return true;
}

static bool take_work(struct case_state *state, G_GNUC_UNUSED cJSON *step)
{
	return *state->running;
}

/* A spin is billions of instructions, which are cheap only if nothing samples them. */
static bool take_run(struct case_state *state, cJSON *step)
{
	for (unsigned int i = 0; i < state->event_count; i++)
		if (state->events[i].samples && json_get(step->child, "spin"))
			return false;
	return *state->running;
}

static bool take_execute(struct case_state *state, cJSON *step)
{
	const char *what = step->child->valuestring;

	if (g_str_equal(what, "guest") && !state->in_vmx[state->cpu])
		return false;
	if (g_str_equal(what, "ptwrite") && !profile_capability(state->profile, DRY_CAP_PT_PTWRITE))
		return false;
	return *state->running;
}

static bool take_vmx(struct case_state *state, cJSON *step)
{
	state->in_vmx[state->cpu] ^= true;
	return state->in_vmx[state->cpu] == g_str_equal(step->child->valuestring, "on");
}

static bool take_emergency_stop(struct case_state *state, G_GNUC_UNUSED cJSON *step)
{
	state->crashed = true;
	return true;
}

static bool take(struct case_state *state, cJSON *step);

/* False if none is left. */
static bool take_list(struct case_state *state, const cJSON *list)
{
	for (cJSON *step = list->child, *next; step; step = next) {
		next = step->next;
		if (!take(state, step))
			cJSON_Delete(cJSON_DetachItemViaPointer((cJSON *)list, step));
	}
	return list->child;
}

static bool take_whole_list(struct case_state *state, const cJSON *list)
{
	const int count = cJSON_GetArraySize(list);

	return take_list(state, list) && cJSON_GetArraySize(list) == count;
}

static bool take_inner(struct case_state *state, cJSON *step)
{
	return take_list(state, json_get(step, "steps"));
}

/* What can be done twice in a row can be done any number of times. */
static bool take_repeat(struct case_state *state, cJSON *step)
{
	return take_inner(state, step) && take_whole_list(state, json_get(step, "steps"));
}

/* The disturbance may come first or last. */
static bool take_sweep(struct case_state *state, cJSON *step)
{
	const cJSON *disturbance = step->child, *operation = json_get(step, "steps");
	struct case_state reversed;
	bool possible;

	state->sweeping = true;
	reversed = *state;
	possible = take_list(state, operation) && take_list(state, disturbance) &&
		   (state->crashed || (take_whole_list(&reversed, disturbance) &&
				       take_whole_list(&reversed, operation)));
	state->sweeping = false;
	return possible;
}

static const struct state_rule own_rules[] = {
	{ "run", take_run },
	{ "preempt", take_work },
	{ "rename", take_work },
	{ "unshare", take_work },
	{ "fault", take_work },
	{ "kernel_text", take_work },
	{ "execute", take_execute },
	{ "vmx", take_vmx },
	{ "repeat", take_repeat },
	{ "emergency_stop", take_emergency_stop },
	{ "sweep", take_sweep },
	{ "failing_allocation", take_inner },
	{ 0 },
};

/* A step without a rule needs only its names to exist. */
static bool take(struct case_state *state, cJSON *step)
{
	static const struct state_rule *const tables[] = { own_rules, state_event_rules,
							   state_buffer_rules, state_task_rules };
	struct case_state after = *state;

	if (state->crashed || !names_exist(state, step))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
		for (const struct state_rule *rule = tables[i]; rule->verb; rule++)
			if (g_str_equal(rule->verb, step->child->string) &&
			    !rule->take(&after, step))
				return false;
	*state = after;
	return true;
}

bool state_append(struct case_state *state, cJSON *steps, cJSON *step)
{
	if (step && take(state, step))
		return cJSON_AddItemToArray(steps, step);
	cJSON_Delete(step);
	return false;
}

bool state_prune(struct generated_case *generated_case)
{
	struct case_state state = state_at_boot(generated_case->profile);
	const cJSON *steps = json_get(generated_case->json, "steps");

	return take_list(&state, steps) && steps_need_kernel(steps);
}
