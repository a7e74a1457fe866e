// SPDX-License-Identifier: GPL-2.0-only
/* Steps in which something other than perf's system calls acts on a driver. */
#include "conformance/harness/claims.h"
#include "conformance/harness/log.h"
#include "conformance/harness/tasks.h"
#include "conformance/steps/events.h"
#include "conformance/harness/enablement.h"

static const char *const context_names[] = {
	[LINUX_IN_INTERRUPT] = "interrupt",
	[LINUX_IN_TASK] = "task",
	[LINUX_IN_NMI] = "nmi",
	NULL,
};

static void run_callback(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	const enum linux_callback callback =
		step_choice(log_callback_names, json_get_string(step, "callback", NULL));
	const cJSON *flag;
	int flags = 0;

	cJSON_ArrayForEach(flag, json_get(step, "flags"))
		flags |= 1 << step_choice(log_callback_flag_names, flag->valuestring);
	opened->held |= callback == LINUX_STOP || callback == LINUX_DEL;
	enablement_lose_track(harness, opened);
	if (!harness->kernel->call_pmu(
		    opened->fd, callback, flags,
		    step_choice(context_names, json_get_string(step, "from", "interrupt"))))
		step_fail(harness, "the event \"%s\" is not active", opened->name);
}

static void run_vmx(struct harness *harness, const cJSON *step)
{
	const bool on = g_str_equal(json_get_string(step, "vmx", NULL), "on");

	if (harness->kernel)
		harness->kernel->set_vmx(harness->cpu, on);
	else
		sim_execute(harness_cpu(harness), on ? SIM_VMXON : SIM_VMXOFF, 0);
}

/* What the CPUs were doing before some of them went offline. */
struct occupation {
	struct task *running[SIM_CPUS];
	bool displaced[SIM_CPUS];
	bool in_vmx[SIM_CPUS];
};

static void note_occupant(const struct harness *harness, struct occupation *before,
			  unsigned int cpu)
{
	if (!before->displaced[cpu])
		before->running[cpu] = harness->running[cpu];
	before->displaced[cpu] = true;
}

static void take_boot_cpu(struct harness *harness, struct occupation *before)
{
	struct task *caller = tasks_caller(harness);

	claims_take(harness, 1, caller);
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		if (!cpu || harness->running[cpu] == caller)
			note_occupant(harness, before, cpu);
	tasks_switch(harness, 0, caller);
}

/* Clears the CPUs from @first to @last, and gives CPU 0 to the task that takes them offline. */
static struct occupation vacate(struct harness *harness, unsigned int first, unsigned int last)
{
	struct occupation before = { 0 };

	claims_reserve(harness, 1 | ((2U << last) - (1U << first)));
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		tasks_require_online(harness, cpu);
	for (unsigned int cpu = first; cpu <= last; cpu++) {
		note_occupant(harness, &before, cpu);
		tasks_switch(harness, cpu, NULL);
		before.in_vmx[cpu] = harness->machine.cpus[cpu].core.vmx != DRY_VMX_OFF;
		if (before.in_vmx[cpu])
			harness->kernel->set_vmx(cpu, false);
	}
	take_boot_cpu(harness, &before);
	return before;
}

static void reoccupy(struct harness *harness, const struct occupation *before)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		if (before->in_vmx[cpu])
			harness->kernel->set_vmx(cpu, true);
		if (before->displaced[cpu])
			tasks_put_back(harness, cpu, before->running[cpu]);
	}
	claims_reserve(harness, 0);
}

/* perf drops the events of a CPU that goes offline. */
static void drop_events_of(struct harness *harness, unsigned int cpu)
{
	for_each_live(opened, harness) {
		if (opened->task || opened->cpu != (int)cpu)
			continue;
		opened->held = true;
		enablement_lose_track(harness, opened);
	}
}

static void run_suspend(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	const struct occupation before = vacate(harness, 0, SIM_CPUS - 1);

	harness->kernel->suspend();
	for (unsigned int cpu = 1; cpu < SIM_CPUS; cpu++)
		drop_events_of(harness, cpu);
	reoccupy(harness, &before);
}

/* Tasks stay where those steps leave them. */
static void run_while_offline(struct harness *harness, const cJSON *step,
			      struct occupation *occupation)
{
	const unsigned int cpu = json_get_u64(step, "replug", 0);

	harness->offline[cpu] = true;
	tasks_require_online(harness, harness->cpu);
	if (occupation->displaced[harness->cpu])
		tasks_put_back(harness, harness->cpu, occupation->running[harness->cpu]);
	steps_run(harness, json_get(step, "steps"));
	harness->offline[cpu] = false;
	memset(occupation->displaced, 0, sizeof(occupation->displaced));
	take_boot_cpu(harness, occupation);
}

static void run_replug(struct harness *harness, const cJSON *step)
{
	const unsigned int cpu = json_get_u64(step, "replug", 0);
	struct occupation before = vacate(harness, cpu, cpu);

	harness->kernel->set_online(cpu, false);
	drop_events_of(harness, cpu);
	if (json_get(step, "steps"))
		run_while_offline(harness, step, &before);
	harness->kernel->set_online(cpu, true);
	reoccupy(harness, &before);
}

const struct shape shape_context = { SHAPE_STRING, .choices = context_names };

const struct step_kind platform_steps[] = {
	{ run_callback, STEP_DRIVER,
	  MEMBERS(REQUIRED("callback", ONE_OF("add", "del", "start", "stop", "read")),
		  OPTIONAL("flags",
			   LIST_OF(SHAPE(SHAPE_STRING, .choices = log_callback_flag_names))),
		  OPTIONAL("from", &shape_context), OPTIONAL("event", &shape_event_name)),
	  NULL },
	{ run_vmx, STEP_ANYWHERE, MEMBERS(REQUIRED("vmx", ONE_OF("on", "off"))), NULL },
	{ run_suspend, STEP_DRIVER, MEMBERS(REQUIRED("suspend", &shape_true)), NULL },
	{ run_replug, STEP_DRIVER,
	  MEMBERS(REQUIRED("replug", RANGE(1, SIM_CPUS - 1)), OPTIONAL("steps", &shape_steps)),
	  NULL },

	{ 0 },
};
