// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make, move and end tasks. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/opened.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/events.h"
#include "conformance/steps/running.h"

static void run_switch(struct harness *harness, const cJSON *step)
{
	tasks_switch(harness, harness->cpu,
		     tasks_named(harness, json_get_string(step, "switch", NULL)));
}

static void run_preempt(struct harness *harness, const cJSON *step)
{
	struct task *task = tasks_current(harness);

	tasks_switch(harness, harness->cpu, tasks_named(harness, TASK_OTHER));
	running_work(harness, json_get(step, "preempt"));
	tasks_switch(harness, harness->cpu, task);
}

static void run_sleep(struct harness *harness, const cJSON *step)
{
	struct task *task = harness->running[harness->cpu];

	tasks_switch(harness, harness->cpu, NULL);
	workload_wait(harness, running_cycles(harness, json_get(step, "sleep")));
	tasks_switch(harness, harness->cpu, task);
}

static void run_migrate(struct harness *harness, const cJSON *step)
{
	struct task *task = tasks_current(harness);

	harness->cpu = json_get_u64(step, "migrate", 0);
	tasks_switch(harness, harness->cpu, task);
}

static void inherit(uint32_t *tasks, const struct task *parent, const struct task *child)
{
	*tasks |= (*tasks >> parent->index & 1) << child->index;
}

/* perf's mappings would go with its address space. */
static struct task *replaceable_task(struct harness *harness)
{
	struct task *task = tasks_current(harness);

	if (task == tasks_named(harness, TASK_PERF))
		harness_give_up(harness, MESSAGE_ERROR, "the task \"%s\" cannot exec or exit",
				task->name);
	return task;
}

static void run_fork(struct harness *harness, const cJSON *step)
{
	const struct task *parent = tasks_current(harness);
	const long pid = harness->kernel->fork(harness->cpu);
	const struct task *child;

	if (pid < 0 &&
	    (events_may_fail(step) || allocation_failure_excuses(harness, strerrorname_np(-pid))))
		return;
	if (pid < 0) {
		step_fail(harness, "fork fails with %s", strerrorname_np(-pid));
		case_end();
	}
	child = tasks_add(harness, json_get_string(step, "fork", NULL), pid);
	for (guint i = 0; i < harness->events->len; i++) {
		struct opened *opened = harness->events->pdata[i];

		if (!opened->attr.inherit)
			continue;
		inherit(&opened->followed, parent, child);
		inherit(&opened->awaiting_exec, parent, child);
		inherit(&opened->enabled_by_exec, parent, child);
	}
}

static void run_exec(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	const uint32_t task = 1U << replaceable_task(harness)->index;

	harness->kernel->exec(harness->cpu);
	for (guint i = 0; i < harness->events->len; i++) {
		struct opened *opened = harness->events->pdata[i];

		opened->enabled_by_exec |= opened->awaiting_exec & task;
		opened->awaiting_exec &= ~task;
	}
}

static void run_exit(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	struct task *task = replaceable_task(harness);

	harness->kernel->exit(harness->cpu);
	task->exited = true;
}

const struct step_kind scheduling_steps[] = {
	{ run_switch, STEP_DRIVER, MEMBERS(REQUIRED("switch", &shape_task_name)), NULL },
	{ run_preempt, STEP_DRIVER, MEMBERS(REQUIRED("preempt", &shape_work)), NULL },
	{ run_sleep, STEP_DRIVER, MEMBERS(REQUIRED("sleep", &shape_duration)), NULL },
	{ run_migrate, STEP_DRIVER, MEMBERS(REQUIRED("migrate", RANGE(0, SIM_CPUS - 1))), NULL },
	{ run_fork, STEP_DRIVER,
	  MEMBERS(REQUIRED("fork", &shape_string), OPTIONAL("expect", ONE_OF("any"))), NULL },
	{ run_exec, STEP_DRIVER, MEMBERS(REQUIRED("exec", &shape_true)), NULL },
	{ run_exit, STEP_DRIVER, MEMBERS(REQUIRED("exit", &shape_true)), NULL },
	{ 0 },
};
