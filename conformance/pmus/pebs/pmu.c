// SPDX-License-Identifier: GPL-2.0-only
/* Intel's Processor Event-Based Sampling. It serves the precise events of the core counters. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/steps/kind.h"

extern const struct monitor monitor_pebs_samples;
extern const struct pmu_hints pebs_hints;
extern const struct step_kind pebs_steps[];

static const struct monitor *const monitors[] = { &monitor_pebs_samples, NULL };

static bool depends_on(enum dry_capability_id id)
{
	return id == DRY_CAP_MICROARCHITECTURE;
}

static void log_mark(struct harness *harness, const struct sim_event *event)
{
	harness_log(harness, event->cpu->number, "PEBS %s a record for counters %#" PRIx64,
		    event->mark.kind == DRY_MARK_PEBS_RECORD ? "writes" : "has no room for",
		    event->mark.position);
}

const struct pmu pmu_pebs = {
	.id = "pebs",
	.devices = (const struct pmu_device[]){ { 0 } },
	.monitors = monitors,
	.capability = DRY_CAP_PEBS,
	.unit = SIM_PEBS,
	.driver = "arch/x86/events/intel/ds.c",
	.paths = STRINGS("arch/x86/events/intel/ds.c", "arch/x86/events/intel/lbr.c",
			 "arch/x86/events/intel/*", PMU_X86_PATHS),
	.vocabulary =
		&(const struct pmu_vocabulary){ pebs_steps, .features = STRINGS("pebs_counts") },
	.hints = &pebs_hints,
	.depends_on = depends_on,
	.log_mark = log_mark,
};
