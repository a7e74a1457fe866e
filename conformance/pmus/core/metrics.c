// SPDX-License-Identifier: GPL-2.0-only
/* What the other monitors have to allow for in top-down metrics. */
#include "conformance/harness/monitor.h"
#include "conformance/pmus/core/counts.h"
#include "conformance/harness/circumstances.h"

/* A byte is off by at most one part in 255, and so was the one before it. */
#define PARTS 127

/* For each time that the driver or a PEBS record may read PERF_METRICS: TMA-REG-01. */
static void allow_for_rounding(const struct sim_cpu *cpu)
{
	static uint64_t last_slots[SIM_CPUS];
	const uint64_t slots = cpu->counters.counters[DRY_FIXED_COUNTER(DRY_SLOTS_COUNTER)].count;

	if (slots == last_slots[cpu->number])
		return;
	last_slots[cpu->number] = slots;
	counted_for_each(counted, cpu->number) {
		if (core_is_metric(counted->opened)) {
			counted->uncredited += slots / PARTS + 2;
			counted->overcredited += slots / PARTS + 2;
		}
	}
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_MARK ||
	    (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI))
		allow_for_rounding(event->cpu);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_CALL)
		allow_for_rounding(&harness->machine.cpus[event->cpu]);
}

static void see_call(struct harness *harness, const struct user_call *call)
{
	const struct opened *opened = call->opened;

	if (call->kind == CALL_OPEN && opened->leader &&
	    harness->counting->meaning_of(harness, opened) && core_is_metric(opened))
		circumstances_add(IF(late_metric, opened->leader->state.on.most) |
				  IF(hybrid_metric, job_is_hybrid(harness->job)));
	if (call->kind != CALL_CLOSE)
		return;
	/* A metric cannot go on without its leader. */
	for_each_live(member, harness)
		if (member->leader == opened && core_is_metric(member))
			member->untracked = member->lost_leader = true;
}

const struct monitor monitor_metrics = {
	.units = 1 << SIM_PEBS,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.call = see_call,
};
