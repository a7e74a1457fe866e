// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/case_state.h"

#include <string.h>

#include "conformance/harness/tasks.h"
#include "conformance/steps/step.h"

#define FIRST_CPU 1
#define MAX_FORKS 8

static void set_name(char name[STATE_NAME_SIZE], const char *text)
{
	g_strlcpy(name, text, STATE_NAME_SIZE);
}

struct case_state state_at_boot(const struct profile *profile)
{
	return (struct case_state){
		.profile = profile,
		.tasks = { TASK_APP, TASK_OTHER, TASK_NOBODY },
		.task_count = 3,
		.running = TASK_APP,
		.cpu = FIRST_CPU,
	};
}

const struct open_event *state_event_named(const struct case_state *state, const char *name)
{
	for (unsigned int i = 0; i < state->event_count; i++)
		if (g_strcmp0(state->events[i].name, name) == 0)
			return &state->events[i];
	return NULL;
}

/* The count of tasks if there is none of that name. */
static unsigned int find_task(const struct case_state *state, const char *name)
{
	unsigned int i = 0;

	while (i < state->task_count && g_strcmp0(state->tasks[i], name) != 0)
		i++;
	return i;
}

static bool names_exist(const struct case_state *state, const cJSON *step)
{
	const char *const *event_keys =
		STRINGS("enable", "disable", "close", "read", "drain", "unmap", "event", "group");
	const cJSON *member;

	cJSON_ArrayForEach(member, step) {
		if (g_strv_contains(event_keys, member->string) &&
		    !state_event_named(state, member->valuestring))
			return false;
		if (g_strv_contains(STRINGS("task", "by", "switch"), member->string) &&
		    find_task(state, member->valuestring) == state->task_count)
			return false;
	}
	return true;
}

static bool take_open(struct case_state *state, cJSON *step)
{
	const char *name = json_get_string(step, "as", NULL);
	const char *text = json_get_string(step, "open", NULL);
	const struct pmu *pmu = pmu_of_event(text, NULL);
	const cJSON *attr = json_get(step, "attr");
	struct open_event event = {
		.cpu = json_get(step, "cpu") ? (int)json_get_u64(step, "cpu", 0) : -1,
		.tracing = pmu ? pmu->tracing : NULL,
		.is_software = g_str_has_prefix(text, "software/"),
		.samples = json_get(attr, "sample_period") || json_get(attr, "sample_freq"),
		.leads = !json_get(step, "group"),
		.inherits = json_get(attr, "inherit"),
	};

	if (!name || state_event_named(state, name) || state->event_count == STATE_MAX_EVENTS)
		return false;
	set_name(event.name, name);
	set_name(event.opener, json_get_string(step, "by", TASK_PERF));
	set_name(event.task, json_get_string(step, "task", event.cpu < 0 ? TASK_APP : ""));
	state->events[state->event_count++] = event;
	return true;
}

static bool take_close(struct case_state *state, cJSON *step)
{
	const struct open_event *event = state_event_named(state, step->child->valuestring);

	state->events[event - state->events] = state->events[--state->event_count];
	return true;
}

static bool take_call(struct case_state *state, cJSON *step)
{
	const struct open_event *event =
		state_event_named(state, json_get_string(step, "event", NULL));

	return event && (event->is_software || !json_get(step, "pause_output"));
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

static bool take_switch(struct case_state *state, cJSON *step)
{
	set_name(state->running, step->child->valuestring);
	return true;
}

static bool take_migrate(struct case_state *state, cJSON *step)
{
	state->cpu = step->child->valueint;
	return *state->running;
}

static bool take_cpu(struct case_state *state, cJSON *step)
{
	state->cpu = step->child->valueint;
	set_name(state->running, "");
	return true;
}

static bool take_fork(struct case_state *state, cJSON *step)
{
	const char *name = step->child->valuestring;

	if (!*state->running || ++state->forks > MAX_FORKS ||
	    state->task_count == STATE_MAX_TASKS || find_task(state, name) < state->task_count)
		return false;
	/* One that may fail leaves no task to count on. */
	if (!json_get(step, "expect"))
		set_name(state->tasks[state->task_count++], name);
	return true;
}

/* Other steps need the task that preempts, and those that make the calls on an event. */
static bool take_exit(struct case_state *state, G_GNUC_UNUSED cJSON *step)
{
	if (!*state->running || g_str_equal(state->running, TASK_OTHER))
		return false;
	for (unsigned int i = 0; i < state->event_count; i++)
		if (g_str_equal(state->events[i].opener, state->running))
			return false;
	memmove(state->tasks[find_task(state, state->running)], state->tasks[state->task_count - 1],
		STATE_NAME_SIZE);
	state->task_count--;
	set_name(state->running, "");
	return true;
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
	struct case_state reversed = *state;

	return take_list(state, operation) && take_list(state, disturbance) &&
	       (state->crashed ||
		(take_whole_list(&reversed, disturbance) && take_whole_list(&reversed, operation)));
}

/* Any other step needs only its names to exist. */
static const struct {
	const char *verb;
	bool (*take)(struct case_state *state, cJSON *step);
} verbs[] = {
	{ "open", take_open },
	{ "close", take_close },
	{ "period", take_call },
	{ "refresh", take_call },
	{ "filter", take_call },
	{ "mmap", take_call },
	{ "pause_output", take_call },
	{ "run", take_run },
	{ "preempt", take_work },
	{ "exec", take_work },
	{ "execute", take_execute },
	{ "switch", take_switch },
	{ "migrate", take_migrate },
	{ "cpu", take_cpu },
	{ "fork", take_fork },
	{ "exit", take_exit },
	{ "vmx", take_vmx },
	{ "repeat", take_repeat },
	{ "emergency_stop", take_emergency_stop },
	{ "sweep", take_sweep },
	{ "failing_allocation", take_inner },
};

static bool take(struct case_state *state, cJSON *step)
{
	struct case_state after = *state;

	if (state->crashed || !names_exist(state, step))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
		if (g_str_equal(verbs[i].verb, step->child->string) && !verbs[i].take(&after, step))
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
