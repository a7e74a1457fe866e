// SPDX-License-Identifier: GPL-2.0-only
/* perf's core, and x86's core counters. The monitors of counts are shared with ARC. */
#include "conformance/harness/pmu.h"

#include "conformance/harness/monitor.h"
#include "conformance/steps/kind.h"

static const struct monitor *const monitors[] = { NULL };

extern const struct pmu_counting core_counting;
extern const struct pmu_hints core_hints;

static const struct pmu_device devices[] = {
	{ 0 },
};

/* Its cases open events of every PMU. */
static bool depends_on(enum dry_capability_id id)
{
	return pmu_in_name(dry_capabilities[id].name);
}

const struct pmu pmu_core = {
	.id = "core",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_VENDOR,
	.unit = SIM_COUNTERS,
	.interrupt_name = "counter PMI",
	.paths = STRINGS("arch/x86/events/intel/ds.c", "arch/x86/events/intel/*",
			 "arch/x86/events/amd/*", PMU_X86_PATHS),
	.counting = &core_counting,
	.vocabulary = &(const struct pmu_vocabulary){ .pmi_name = "counters" },
	.hints = &core_hints,
	.depends_on = depends_on,
};
