// SPDX-License-Identifier: GPL-2.0-only
/* Intel's and AMD's last branch records. They serve events of the core counters. */
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/steps/kind.h"

extern const struct monitor monitor_branch_history, monitor_lbr_state;
extern const struct pmu_hints lbr_hints;

static const struct monitor *const monitors[] = { &monitor_lbr_state, &monitor_branch_history,
						  NULL };

static bool depends_on(enum dry_capability_id id)
{
	return id == DRY_CAP_MICROARCHITECTURE;
}

const struct pmu pmu_lbr = {
	.id = "lbr",
	.devices = (const struct pmu_device[]){ { 0 } },
	.monitors = monitors,
	.capability = DRY_CAP_LBR,
	.unit = SIM_LBR,
	.driver = "arch/x86/events/intel/lbr.c",
	.also_covers = STRINGS("arch/x86/events/amd/lbr.c", "arch/x86/events/amd/brs.c",
			       "arch/x86/events/utils.c"),
	.paths = STRINGS("arch/x86/events/intel/lbr.c", "arch/x86/events/amd/lbr.c",
			 "arch/x86/events/amd/brs.c", "arch/x86/events/utils.c",
			 "arch/x86/events/intel/ds.c", "arch/x86/events/intel/*",
			 "arch/x86/events/amd/*", PMU_X86_PATHS),
	.vocabulary = &(const struct pmu_vocabulary){ .features = STRINGS("branch_counters") },
	.hints = &lbr_hints,
	.depends_on = depends_on,
};
