// SPDX-License-Identifier: GPL-2.0-only
/* The counters that run are those of started events, and only when the driver has them on. */
#include "conformance/harness/callback.h"
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/pmus/core/counts.h"
#include "conformance/harness/circumstances.h"

/* The callback that an NMI's handler has called while the counters were off. */
static struct linux_call quiet_calls[SIM_CPUS];
static bool has_had_events;

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct sim_cpu *cpu = &harness->machine.cpus[event->cpu];
	const enum dry_microarchitecture_id core = cpu->counters.caps.core->id;

	if (!is_callback(event) || !counted_with_id(event->call.id))
		return;
	has_had_events = true;
	circumstances_add(IF(nehalem, core == DRY_NEHALEM || core == DRY_WESTMERE));
	if (event->call.callback != LINUX_READ && !cpu->in_nmi)
		circumstances_add(
			IF(stop_in_skid,
			   dry_counters_interrupt_is_coming(&cpu->counters) || cpu->nmi_pending));
	if (cpu->in_nmi)
		quiet_calls[event->cpu] = event->kind == LINUX_CALL && !cpu->counters.global_ctrl
						  ? event->call
						  : (struct linux_call){ 0 };
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const struct linux_call *call = &quiet_calls[event->cpu->number];
	g_autofree char *text = NULL;

	if (event->kind != SIM_WRITE || !call->pmu || !event->cpu->counters.global_ctrl)
		return;
	text = log_describe_call(call);
	harness_fail(
		harness,
		(struct failed_check){ "counters-on", event->cpu->number, .rule = "CNT-ABI-01" },
		"%s turns the counters on in the middle of their interrupt's handler", text);
}

static uint64_t running_on(const struct sim_cpu *cpu)
{
	return dry_counters_running(&cpu->counters, 0) | dry_counters_running(&cpu->counters, 3);
}

static uint64_t counters_of_events(unsigned int cpu)
{
	uint64_t used = 0;

	counted_for_each(counted, cpu) {
		const unsigned int number = *counted->counter;

		if (counted->started && number < 64)
			used |= number >= DRY_COUNTER_NUMBERS ? DRY_GLOBAL_FIXED(DRY_SLOTS_COUNTER)
							      : DRY_BIT(number);
	}
	return used;
}

static void check_strays(struct harness *harness, const struct sim_cpu *cpu)
{
	const uint64_t strays = running_on(cpu) & ~counters_of_events(cpu->number);

	if (strays && has_had_events)
		harness_fail(
			harness,
			(struct failed_check){ "stray-counter", cpu->number, .rule = "CNT-ABI-02" },
			"a %s counter runs although no event has it",
			strays & DRY_GLOBAL_PMCS ? "general" : "fixed");
}

/* CNT-BUG-01. */
static void check_sibling(struct harness *harness, const struct sim_cpu *cpu)
{
	const enum dry_microarchitecture_id core = cpu->counters.caps.core->id;
	const struct sim_cpu *sibling = &harness->machine.cpus[cpu->number ^ 1];

	if (!harness->machine.setup.smt ||
	    (core != DRY_SANDY_BRIDGE && core != DRY_IVY_BRIDGE && core != DRY_HASWELL))
		return;
	dry_for_each_counter(number, running_on(cpu) & running_on(sibling) & DRY_GLOBAL_PMCS) {
		const uint8_t code = cpu->counters.counters[number].select;

		if (code >= 0xd0 && code <= 0xd3)
			harness_fail(
				harness,
				(struct failed_check){ "sibling-counter", cpu->number,
						       .rule = "CNT-BUG-01" },
				"event %#x corrupts the same counter of the core's other thread",
				code);
	}
}

static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	if (harness->kernel && harness_in_workload(harness, event->cpu)) {
		check_strays(harness, event->cpu);
		check_sibling(harness, event->cpu);
	}
	return false;
}

static void finish(struct harness *harness)
{
	for (unsigned int cpu = 0; harness->kernel && cpu < SIM_CPUS; cpu++)
		check_strays(harness, &harness->machine.cpus[cpu]);
}

const struct monitor monitor_counter_state = {
	.units = 1 << SIM_COUNTERS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.finish = finish,
};
