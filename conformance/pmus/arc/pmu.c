// SPDX-License-Identifier: GPL-2.0-only
/* The performance counters of Synopsys ARC cores. */
#include "conformance/harness/pmu.h"

#include "conformance/harness/monitor.h"

extern const struct monitor monitor_arc_state, monitor_arc_held, monitor_arc_names;

static const struct monitor *const monitors[] = { &monitor_arc_state, &monitor_arc_held,
						  &monitor_arc_names, NULL };

extern const struct pmu_counting arc_counting;
extern const struct pmu_vocabulary arc_vocabulary;
extern const struct pmu_hints arc_hints;

static const struct pmu_device devices[] = {
	{ "arc_pct", STRINGS("event"), 0 },
	{ 0 },
};

const struct pmu pmu_arc = {
	.id = "arc",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_ARC,
	.unit = SIM_ARC,
	.interrupt_name = "counter match",
	.driver = "arch/arc/kernel/perf_event.c",
	.paths = STRINGS("arch/arc/*", PMU_CORE_PATHS),
	.counting = &arc_counting,
	.vocabulary = &arc_vocabulary,
	.hints = &arc_hints,
};
