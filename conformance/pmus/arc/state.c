// SPDX-License-Identifier: GPL-2.0-only
/* The ARC counters and their interrupts agree with the state of the events that own them. */
#include "conformance/harness/callback.h"
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/monitors/counted.h"
#include "conformance/pmus/arc/counts.h"
#include "models/capability.h"

#define FILTER_BITS (DRY_ARC_CONFIG_USER | DRY_ARC_CONFIG_KERNEL)
#define CONTROL_BITS (DRY_ARC_CONTROL_ENABLE | DRY_ARC_CONTROL_CLEAR | DRY_ARC_CONTROL_SNAPSHOT)

static struct core {
	/* An event owns the counter whose CONFIG its add or start writes, until its del. */
	const struct counted *owners[DRY_ARC_MAX_COUNTERS];
	const struct counted *subject; /* of the add or start that is under way */
	struct linux_call call;
} cores[SIM_CPUS];

static uint32_t owned_by(const struct core *core, const struct counted *counted)
{
	uint32_t counters = 0;

	for (unsigned int i = 0; i < DRY_ARC_MAX_COUNTERS; i++)
		counters |= (uint32_t)(core->owners[i] == counted) << i;
	return counters;
}

static uint32_t selecting(const struct dry_arc *arc)
{
	uint32_t counters = 0;

	for (unsigned int i = 0; i < DRY_ARC_MAX_COUNTERS && dry_arc_counter(arc, i); i++)
		if (dry_arc_counter(arc, i)->config & DRY_ARC_CONFIG_CONDITION)
			counters |= UINT32_C(1) << i;
	return counters;
}

static void fail_write(struct harness *harness, const struct sim_event *event, const char *check,
		       const char *rule, const char *complaint)
{
	g_autofree char *access = log_describe_access(event);

	harness_fail(harness, (struct failed_check){ check, event->cpu->number, .rule = rule },
		     "%s for %s %s", access, cores[event->cpu->number].subject->opened->event,
		     complaint);
}

static void check_selection(struct harness *harness, const struct sim_event *event,
			    const struct counted *counted)
{
	const struct perf_event_attr *attr = &counted->opened->attr;
	const uint64_t config = event->access.value;
	const uint64_t filter = (attr->exclude_kernel ? DRY_ARC_CONFIG_USER : 0) |
				(attr->exclude_user ? DRY_ARC_CONFIG_KERNEL : 0);
	const enum meaning meaning =
		meaning_of_arc_condition(harness, config & DRY_ARC_CONFIG_CONDITION);

	if (meaning != counted->meaning) {
		g_autofree char *complaint =
			g_strdup_printf("selects %s, in place of %s", meaning_name(meaning),
					meaning_name(counted->meaning));

		fail_write(harness, event, "arc-condition", "ARC-CC-05", complaint);
	} else if ((config & FILTER_BITS) != filter &&
		   dry_capability_get(event->cpu->identity, DRY_CAP_ARC_V2)) {
		fail_write(harness, event, "arc-filter", "ARC-CNT-06",
			   "counts in other modes than the event asks for");
	}
}

static void see_config(struct harness *harness, const struct sim_event *event, struct core *core)
{
	const uint64_t index = dry_arc_peek(&event->cpu->arc, DRY_ARC_PCT_INDEX);

	if (index >= DRY_ARC_MAX_COUNTERS)
		return;
	if (core->owners[index] && core->owners[index] != core->subject)
		fail_write(harness, event, "arc-shared-counter", "PERF-CNT-04",
			   "takes the counter of another active event");
	core->owners[index] = core->subject;
	if (!(event->access.value & DRY_ARC_CONFIG_CONDITION))
		return;
	if (!call_starts(&core->call))
		fail_write(harness, event, "arc-early-start", "PERF-PMU-01",
			   "starts the counter in an add without PERF_EF_START");
	if (!core->subject->opened->has_unknown_term)
		check_selection(harness, event, core->subject);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	struct core *core = &cores[event->cpu->number];
	const struct sim_access *write = &event->access;

	if (!harness->kernel || harness->machine.architecture == SIM_ARCH_X86 ||
	    event->kind != SIM_WRITE || write->fault)
		return;
	if (write->msr == DRY_ARC_PCT_CONTROL && write->value & ~CONTROL_BITS)
		harness_fail(harness,
			     (struct failed_check){ "undefined", event->cpu->number,
						    .rule = "ARC-CNT-03" },
			     "a write sets bits of CONTROL that have no known meaning");
	if (!core->subject)
		return;
	if (write->msr == DRY_ARC_PCT_CONFIG)
		see_config(harness, event, core);
	else if (write->msr == DRY_ARC_PCT_INT_CTRL && write->value & ~write->old_value &&
		 !call_starts(&core->call))
		fail_write(harness, event, "arc-early-start", "ARC-INT-02",
			   "enables an interrupt in an add without PERF_EF_START");
}

/* A counting event may have its interrupt on or off. */
static void check_interrupt(struct harness *harness, unsigned int cpu,
			    const struct counted *counted, const char *after, const char *rule)
{
	const uint32_t counters = owned_by(&cores[cpu], counted);

	if (counted_samples(counted) && counters &&
	    !(counters & dry_arc_peek(&harness->machine.cpus[cpu].arc, DRY_ARC_PCT_INT_CTRL)))
		harness_fail(harness,
			     (struct failed_check){ "arc-interrupt-off", cpu, .rule = rule },
			     "%s leaves the sampling event %s with its interrupt off", after,
			     counted->opened->event);
}

static void check_off(struct harness *harness, unsigned int cpu, uint32_t counters,
		      const char *after, const char *rule)
{
	const struct dry_arc *arc = &harness->machine.cpus[cpu].arc;

	if (counters & selecting(arc))
		harness_fail(harness, (struct failed_check){ "still-on", cpu, .rule = rule },
			     "%s leaves a counter counting", after);
	if (counters & dry_arc_peek(arc, DRY_ARC_PCT_INT_CTRL))
		harness_fail(harness,
			     (struct failed_check){ "still-on", cpu, .rule = "ARC-INT-02" },
			     "%s leaves a counter's interrupt enabled", after);
}

static void see_return(struct harness *harness, unsigned int cpu, const struct counted *counted,
		       const struct linux_call *call)
{
	g_autofree char *after = log_describe_call(call);
	struct core *core = &cores[cpu];

	if (!call->result && call->stopped == counted->started)
		harness_fail(harness,
			     (struct failed_check){ "state-mismatch", cpu, .rule = "PERF-PMU-03" },
			     "%s returns with PERF_HES_STOPPED %s", after,
			     call->stopped ? "set" : "clear");
	if (counted->started)
		check_interrupt(harness, cpu, counted, after, "ARC-INT-02");
	else
		check_off(harness, cpu, owned_by(core, counted), after, "PERF-PMU-01");
	if (call->callback != LINUX_DEL && !call->result)
		return;
	for (unsigned int i = 0; i < DRY_ARC_MAX_COUNTERS; i++)
		if (core->owners[i] == counted)
			core->owners[i] = NULL;
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	struct core *core = &cores[event->cpu];
	const struct counted *counted;

	if (harness->machine.architecture == SIM_ARCH_X86 || !is_callback(event))
		return;
	core->subject = NULL;
	counted = counted_with_id(call->id);
	if (!counted || call->callback == LINUX_READ)
		return;
	if (event->kind == LINUX_RETURN) {
		see_return(harness, event->cpu, counted, call);
	} else if (call->callback == LINUX_ADD || call->callback == LINUX_START) {
		core->subject = counted;
		core->call = *call;
	}
}

/*
 * Acknowledging an interrupt disables it, so the handler has to enable it again. It may stop an
 * event that has had the samples which PERF_EVENT_IOC_REFRESH granted.
 */
static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;

	if (event->detail.instruction->kind != DRY_FLOW_IRET ||
	    cpu->frames[cpu->depth - 1].vector != SIM_VECTOR_ARC_PCT)
		return false;
	counted_for_each(counted, cpu->number)
		if (counted->started && !counted->opened->refreshed && !counted->unwatched)
			check_interrupt(harness, cpu->number, counted, "the handler", "ARC-INT-04");
	return false;
}

/* CONTROL may stay enabled: with no condition selected, nothing counts. */
static void finish(struct harness *harness)
{
	for (unsigned int cpu = 0;
	     harness->kernel && harness->machine.architecture == SIM_ARCH_ARC && cpu < SIM_CPUS;
	     cpu++)
		check_off(harness, cpu, UINT32_MAX, "the last close", "KERNEL-05");
}

const struct monitor monitor_arc_state = {
	.units = 1 << SIM_ARC,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.finish = finish,
};
