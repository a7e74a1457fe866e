// SPDX-License-Identifier: GPL-2.0-only
/* Intel's Branch Trace Store. */
#include "conformance/harness/pmu.h"

#include "conformance/harness/monitor.h"
#include "conformance/pmus/bts/scope.h"

extern const struct monitor monitor_bts_flow, monitor_bts_area, monitor_bts_state;

static const struct monitor *const monitors[] = { &monitor_bts_flow, &monitor_bts_area,
						  &monitor_bts_state, NULL };

extern const struct pmu_vocabulary bts_vocabulary;
extern const struct pmu_recording bts_recording;
extern const struct pmu_hints bts_hints;

static const struct pmu_device devices[] = {
	{ "intel_bts", STRINGS(NULL), 0 },
	{ 0 },
};

static bool covers(const struct sim_event *retire)
{
	return bts_scope_rings(retire->cpu) & 1U << retire->cpu->core.cpl;
}

static bool interrupt_is_due(const struct sim_cpu *cpu)
{
	return bts_scope_is_on(cpu) && bts_scope_past_threshold(cpu);
}

static const struct pmu_tracing tracing = {
	.enable_name = "TR",
	.record_size = sizeof(struct dry_bts_record),
	.alignment_rule = "BTS-ABI-04",
	.address_register = DRY_DS_AREA,
	.is_on = bts_scope_is_on,
	.covers = covers,
	.interrupt_is_due = interrupt_is_due,
};

/* BTS may exclude PT, and interrupts through the core counters' NMI. */
static bool depends_on(enum dry_capability_id id)
{
	return id == DRY_CAP_PT || id == DRY_CAP_CORE_INTEL_VERSION;
}

static void log_mark(struct harness *harness, const struct sim_event *event)
{
	harness_log(harness, event->cpu->number, "BTS drops a record");
}

const struct pmu pmu_bts = {
	.id = "bts",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_BTS,
	.unit = SIM_BTS,
	.interrupt_name = "BTS PMI",
	.tracing = &tracing,
	.driver = "arch/x86/events/intel/bts.c",
	.paths = STRINGS("arch/x86/events/intel/bts.c", "arch/x86/events/intel/ds.c",
			 "arch/x86/events/intel/*", PMU_X86_PATHS),
	.vocabulary = &bts_vocabulary,
	.recording = &bts_recording,
	.hints = &bts_hints,
	.depends_on = depends_on,
	.log_mark = log_mark,
};
