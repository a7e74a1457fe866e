// SPDX-License-Identifier: GPL-2.0-only
/* Steps in which something other than perf's system calls acts on a driver. */
#include "conformance/bench/log.h"
#include "conformance/bench/tasks.h"
#include "conformance/steps/events.h"

static const char *const context_names[] = {
	[LINUX_IN_INTERRUPT] = "interrupt",
	[LINUX_IN_TASK] = "task",
	[LINUX_IN_NMI] = "nmi",
	NULL,
};

static void run_callback(struct bench *bench, const cJSON *step)
{
	struct opened *opened = events_open_one(bench, step, "event");
	const enum linux_callback callback =
		step_choice(log_callback_names, json_get_string(step, "callback", NULL));
	const cJSON *flag;
	int flags = 0;

	cJSON_ArrayForEach(flag, json_get(step, "flags"))
		flags |= 1 << step_choice(log_callback_flag_names, flag->valuestring);
	opened->held |= callback == LINUX_STOP || callback == LINUX_DEL;
	if (!bench->kernel->call_pmu(
		    opened->fd, callback, flags,
		    step_choice(context_names, json_get_string(step, "from", "interrupt"))))
		step_fail(bench, "the event \"%s\" is not active", opened->name);
}

static void run_emergency_stop(struct bench *bench, const cJSON *step)
{
	struct opened *opened = bench->tracers[bench->cpu][SIM_PT].opened;

	if (opened)
		opened->held = true;
	bench->kernel->emergency_stop(
		bench->cpu,
		step_choice(context_names, json_get_string(step, "emergency_stop", NULL)));
}

static void run_vmx(struct bench *bench, const cJSON *step)
{
	const bool on = g_str_equal(json_get_string(step, "vmx", NULL), "on");

	if (bench->kernel)
		bench->kernel->set_vmx(bench->cpu, on);
	else
		sim_execute(bench_cpu(bench), on ? SIM_VMXON : SIM_VMXOFF, 0);
}

/* Tasks are frozen first, and go back to their CPUs afterwards. */
static void run_suspend(struct bench *bench, const cJSON *step)
{
	struct task *running[SIM_CPUS];
	bool in_vmx[SIM_CPUS];

	(void)step;
	memcpy(running, bench->running, sizeof(running));
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		tasks_switch(bench, cpu, NULL);
		in_vmx[cpu] = bench->machine.cpus[cpu].core.vmx != DRY_VMX_OFF;
		if (in_vmx[cpu])
			bench->kernel->set_vmx(cpu, false);
	}
	tasks_switch(bench, 0, tasks_named(bench, TASK_PERF));
	bench->kernel->suspend();
	/* perf drops the events of a CPU that goes offline. */
	for (guint i = 0; i < bench->events->len; i++) {
		struct opened *opened = bench->events->pdata[i];

		opened->held |= !opened->task && opened->cpu > 0;
	}
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		if (in_vmx[cpu])
			bench->kernel->set_vmx(cpu, true);
		tasks_switch(bench, cpu, running[cpu]);
	}
}

static void run_paranoid(struct bench *bench, const cJSON *step)
{
	bench->kernel->set_paranoid((int)json_get_u64(step, "paranoid", 0));
}

static const struct shape shape_context = { SHAPE_STRING, .choices = context_names };

const struct step_kind platform_steps[] = {
	{ run_callback, STEP_DRIVER,
	  MEMBERS(REQUIRED("callback", ONE_OF("add", "del", "start", "stop", "read")),
		  OPTIONAL("flags",
			   LIST_OF(SHAPE(SHAPE_STRING, .choices = log_callback_flag_names))),
		  OPTIONAL("from", &shape_context), OPTIONAL("event", &shape_event_name)),
	  NULL },
	{ run_emergency_stop, STEP_DRIVER, MEMBERS(REQUIRED("emergency_stop", &shape_context)),
	  NULL },
	{ run_vmx, STEP_ANYWHERE, MEMBERS(REQUIRED("vmx", ONE_OF("on", "off"))), NULL },
	{ run_suspend, STEP_DRIVER, MEMBERS(REQUIRED("suspend", &shape_true)), NULL },
	{ run_paranoid, STEP_DRIVER, MEMBERS(REQUIRED("paranoid", RANGE(0, 2))), NULL },
	{ 0 },
};
