// SPDX-License-Identifier: GPL-2.0-only
/* Each time that the driver may read PERF_METRICS, its bytes round the counts (TMA-REG-01). */
#include "conformance/harness/monitor.h"
#include "conformance/pmus/core/counts.h"

/* A byte is off by at most one part in 255, and so was the one before it. */
#define PARTS 127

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
	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI)
		allow_for_rounding(event->cpu);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_CALL)
		allow_for_rounding(&harness->machine.cpus[event->cpu]);
}

const struct monitor monitor_metrics = {
	.units = 1 << SIM_COUNTERS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
