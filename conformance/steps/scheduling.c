// SPDX-License-Identifier: GPL-2.0-only
/* Steps that move tasks on and off CPUs. */
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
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
	/* A race may have taken both tasks away. */
	if (tasks_claim_current(harness))
		running_work(harness, json_get(step, "preempt"));
	tasks_switch(harness, harness->cpu, task);
}

static void run_sleep(struct harness *harness, const cJSON *step)
{
	struct task *task = tasks_claim_current(harness);

	if (task)
		task->sleeps = true;
	tasks_switch(harness, harness->cpu, NULL);
	if (task)
		task->sleeps = false;
	workload_take_interrupts(harness);
	workload_wait(harness, running_cycles(harness, json_get(step, "sleep")));
	tasks_switch(harness, harness->cpu, task);
}

static void run_migrate(struct harness *harness, const cJSON *step)
{
	struct task *task = tasks_current(harness);

	harness->cpu = json_get_u64(step, "migrate", 0);
	tasks_switch(harness, harness->cpu, task);
}

const struct step_kind scheduling_steps[] = {
	{ run_switch, STEP_DRIVER, MEMBERS(REQUIRED("switch", &shape_task_name)), NULL },
	{ run_preempt, STEP_DRIVER, MEMBERS(REQUIRED("preempt", &shape_work)), NULL },
	{ run_sleep, STEP_DRIVER, MEMBERS(REQUIRED("sleep", &shape_duration)), NULL },
	{ run_migrate, STEP_DRIVER, MEMBERS(REQUIRED("migrate", RANGE(0, SIM_CPUS - 1))), NULL },
	{ 0 },
};
