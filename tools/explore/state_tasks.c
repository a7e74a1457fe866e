// SPDX-License-Identifier: GPL-2.0-only
/* Which tasks are alive and running, and which steps they can take. */
#include "conformance/harness/tasks.h"
#include "tools/explore/state_rule.h"

const struct live_task *state_task_named(const struct case_state *state, const char *name)
{
	for (unsigned int i = 0; i < state->task_count; i++)
		if (g_strcmp0(state->tasks[i].name, name) == 0)
			return &state->tasks[i];
	return NULL;
}

static bool take_switch(struct case_state *state, cJSON *step)
{
	state_set_name(state->running, step->child->valuestring);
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
	state_set_name(state->running, "");
	return true;
}

static bool take_fork(struct case_state *state, cJSON *step)
{
	const struct live_task *parent = state_task_named(state, state->running);
	const char *name = step->child->valuestring;
	struct live_task child;

	if (!parent || state->forks == STATE_MAX_FORKS || state->task_count == STATE_MAX_TASKS ||
	    state_task_named(state, name))
		return false;
	child = *parent;
	state_set_name(child.name, name);
	child.is_first_thread = !json_get_bool(step, "thread", false);
	if (child.is_first_thread)
		child.process = (int)(STATE_FIRST_TASKS + state->forks);
	state->forks++;
	state->threads[child.process]++;
	/* One that may fail leaves no task to count on. */
	if (!json_get(step, "expect"))
		state->tasks[state->task_count++] = child;
	return true;
}

static bool runs_alone(const struct case_state *state)
{
	const struct live_task *task = state_task_named(state, state->running);

	return task && task->is_first_thread && state->threads[task->process] == 1;
}

static bool take_exec(struct case_state *state, G_GNUC_UNUSED cJSON *step)
{
	if (!runs_alone(state))
		return false;
	state_forget_mappings(state, state_task_named(state, state->running)->process);
	return true;
}

static bool take_map(struct case_state *state, cJSON *step)
{
	return g_strv_contains(STRINGS("program", "library"), step->child->valuestring)
		       ? runs_alone(state)
		       : *state->running;
}

/* "preempt" needs the task that preempts. */
static bool take_exit(struct case_state *state, G_GNUC_UNUSED cJSON *step)
{
	const struct live_task *task = state_task_named(state, state->running);

	if (!task || g_str_equal(task->name, TASK_OTHER))
		return false;
	state->threads[task->process]--;
	/* Even if threads are left, as the fork of one may have failed. */
	state_forget_mappings(state, task->process);
	state->tasks[task - state->tasks] = state->tasks[--state->task_count];
	state_set_name(state->running, "");
	return true;
}

static bool take_memlock(struct case_state *state, cJSON *step)
{
	return state_task_named(state, json_get_string(step, "task", TASK_NOBODY));
}

const struct state_rule state_task_rules[] = {
	{ "switch", take_switch }, { "migrate", take_migrate },	   { "cpu", take_cpu },
	{ "fork", take_fork },	   { "exec", take_exec },	   { "map", take_map },
	{ "exit", take_exit },	   { "memlock_kb", take_memlock }, { 0 },
};
