// SPDX-License-Identifier: GPL-2.0-only
/* Intel Processor Trace. */
#include <inttypes.h>

#include "conformance/harness/pmu.h"

#include "conformance/harness/circumstances.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/opened.h"
#include "conformance/pmus/pt/psb_segment.h"
#include "conformance/pmus/pt/scope.h"

extern const struct monitor monitor_aux_samples, monitor_pt_state, monitor_pt_ranges,
	monitor_pt_topa, monitor_pt_flow, monitor_pt_packets;
extern const struct pmu_vocabulary pt_vocabulary;
extern const struct pmu_recording pt_recording;
extern const struct pmu_hints pt_hints;

static const struct pmu_device devices[] = {
	{ "intel_pt",
	  STRINGS("pt", "cyc", "pwr_evt", "fup_on_ptw", "mtc", "tsc", "noretcomp", "ptw", "branch",
		  "event", "notnt", "mtc_period", "cyc_thresh", "psb_period"),
	  0 },
	{ 0 },
};

static bool is_on(const struct sim_cpu *cpu)
{
	return dry_pt_peek(&cpu->pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN;
}

/* A PMI may land after its event has stopped (PT-TOPA-08), or after its cause was served. */
static bool interrupt_is_due(const struct sim_cpu *cpu)
{
	return is_on(cpu) && cpu->counters.global_status & DRY_GLOBAL_TRACE_TOPA_PMI;
}

/* A resume need not set TraceEn where that would do nothing (PT-EN-02). */
static bool may_stay_off(const struct sim_cpu *cpu)
{
	return dry_pt_peek(&cpu->pt, DRY_RTIT_STATUS) & (DRY_STATUS_STOPPED | DRY_STATUS_ERROR) ||
	       (cpu->core.vmx != DRY_VMX_OFF &&
		!dry_capability_get(cpu->identity, DRY_CAP_PT_IN_VMX));
}

static bool moves(const struct sim_cpu *cpu, uint32_t msr)
{
	return dry_pt_peek(&cpu->pt, DRY_RTIT_STATUS) & DRY_STATUS_TRIGGER_EN &&
	       (msr == DRY_RTIT_STATUS || msr == DRY_RTIT_OUTPUT_MASK_PTRS);
}

/* The write that switches a trace off flushes it, and may clear MTCFreq. */
static uint64_t last_enables[SIM_CPUS];

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_WRITE && is_on(event->cpu))
		last_enables[event->cpu->number] = dry_pt_peek(&event->cpu->pt, DRY_RTIT_CTL);
}

static const struct monitor monitor_enables = { .units = 1 << SIM_PT, .hardware = see_hardware };

static uint64_t mtc_freq(const struct sim_cpu *cpu)
{
	return dry_get_bits(is_on(cpu) ? dry_pt_peek(&cpu->pt, DRY_RTIT_CTL)
				       : last_enables[cpu->number],
			    DRY_CTL_MTC_FREQ);
}

static void describe(cJSON *trace, const struct opened *opened, const struct sim_cpu *cpu)
{
	cJSON_AddNumberToObject(
		trace, "mtc_freq",
		(double)(opened ? opened_term(opened, "mtc_period") : mtc_freq(cpu)));
}

static const struct pmu_tracing tracing = {
	.enable_name = "TraceEn",
	.record_size = 1,
	.address_register = DRY_RTIT_OUTPUT_BASE,
	.is_on = is_on,
	.covers = pt_scope_covers,
	.interrupt_is_due = interrupt_is_due,
	.emergency_stop = "cpu_emergency_stop_pt",
	.on_at_boot = "pt_on_at_boot",
	.filters_by_address = pt_scope_has_ranges,
	.may_stay_off = may_stay_off,
	.moves = moves,
	.describe = describe,
};

static circumstance_set circumstances(struct harness *harness, const struct opened *opened)
{
	static const enum dry_capability_id maps[] = { DRY_CAP_PT_MTC_PERIODS,
						       DRY_CAP_PT_CYC_THRESHOLDS,
						       DRY_CAP_PT_PSB_PERIODS };

	for (size_t i = 0; opened->unit == SIM_PT && i < G_N_ELEMENTS(maps); i++) {
		const uint64_t map = dry_capability_get(harness->job->core_types, maps[i]);

		if (map && !(map & 1))
			return CIRCUMSTANCE(encoding_0_unlisted);
	}
	return 0;
}

static void log_mark(struct harness *harness, const struct sim_event *event)
{
	static const char *const marks[] = {
		[DRY_MARK_SYNC] = "PSB",
		[DRY_MARK_OVERFLOW] = "internal buffer overflows",
		[DRY_MARK_RESUME] = "OVF",
		[DRY_MARK_CUT] = "output stops",
		[DRY_MARK_BLOCKS] = "a PEBS record",
		[DRY_MARK_BLOCKS_END] = "its end",
	};

	harness_log(harness, event->cpu->number, "trace byte %" PRIu64 ": %s", event->mark.position,
		    marks[event->mark.kind]);
}

static const struct monitor *const monitors[] = { &monitor_enables,    &monitor_aux_samples,
						  &monitor_pt_state,   &monitor_pt_ranges,
						  &monitor_pt_topa,    &monitor_pt_flow,
						  &monitor_pt_packets, NULL };

const struct pmu pmu_pt = {
	.id = "pt",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_PT,
	.unit = SIM_PT,
	.interrupt_name = "ToPA PMI",
	.tracing = &tracing,
	.driver = "arch/x86/events/intel/pt.c",
	.paths = STRINGS("arch/x86/events/intel/pt.?", "arch/x86/include/asm/intel_pt.h",
			 "arch/x86/events/intel/*", PMU_X86_PATHS),
	.vocabulary = &pt_vocabulary,
	.recording = &pt_recording,
	.hints = &pt_hints,
	.circumstances = circumstances,
	.log_mark = log_mark,
	.reserve = psb_segment_skimmer_reserve,
};
