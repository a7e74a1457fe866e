// SPDX-License-Identifier: GPL-2.0-only
/* AMD's Instruction-Based Sampling. */
#include "conformance/harness/pmu.h"

#include "conformance/harness/monitor.h"
#include "conformance/pmus/ibs/engines.h"
#include "conformance/record/recording.h"
#include "sim/msr.h"

extern const struct monitor monitor_ibs_before, monitor_ibs_lvt, monitor_ibs_state,
	monitor_ibs_ctl2, monitor_ibs_sample, monitor_ibs_source, monitor_ibs_filter,
	monitor_ibs_period, monitor_ibs_throttle, monitor_ibs_count, monitor_ibs_bias,
	monitor_nmi_ibs, monitor_ibs_after, monitor_ibs_circumstances, monitor_ibs_skid;

/* "before" and "after" keep the state that those between them read. */
static const struct monitor *const monitors[] = {
	&monitor_ibs_circumstances, &monitor_ibs_before,   &monitor_ibs_lvt,	&monitor_ibs_state,
	&monitor_ibs_ctl2,	    &monitor_ibs_sample,   &monitor_ibs_source, &monitor_ibs_filter,
	&monitor_ibs_period,	    &monitor_ibs_throttle, &monitor_ibs_count,	&monitor_ibs_bias,
	&monitor_nmi_ibs,	    &monitor_ibs_after,	   &monitor_ibs_skid,	NULL,
};

extern const struct pmu_vocabulary ibs_vocabulary;
extern const struct pmu_hints ibs_hints;

static const struct pmu_device devices[] = {
	{ "ibs_fetch", STRINGS("rand_en", "l3missonly", "swfilt", "fetchlat"),
	  DRY_IBS_FETCH_MAX_CNT },
	{ "ibs_op", STRINGS("cnt_ctl", "l3missonly", "swfilt", "ldlat", "strmst"),
	  DRY_IBS_OP_MAX_CNT | DRY_IBS_OP_MAX_CNT_EXT },
	{ 0 },
};

static const struct pmu_recording recording = {
	.cpu = "zen4",
	.raw_samples = true,
	.steady_terms = STRINGS("period", "freq", "cnt_ctl", "rand_en"),
};

/* It interrupts through the core counters' NMI. */
static bool depends_on(enum dry_capability_id id)
{
	return pmu_in_name(dry_capabilities[id].name) == pmu_with_id("core");
}

static void log_mark(struct harness *harness, const struct sim_event *event)
{
	static const char *const marks[] = {
		[DRY_MARK_TAGGED] = "tagged",
		[DRY_MARK_SAMPLED] = "sampled",
		[DRY_MARK_DISCARDED] = "tag discarded",
	};

	harness_log(harness, event->cpu->number, "%s: %s",
		    sim_register_at(event->mark.position)->name, marks[event->mark.kind]);
}

const struct pmu pmu_ibs = {
	.id = "ibs",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_IBS,
	.unit = SIM_IBS,
	.interrupt_name = "IBS interrupt",
	.driver = "arch/x86/events/amd/ibs.c",
	.paths = STRINGS("arch/x86/events/amd/ibs.c", "arch/x86/include/asm/amd?ibs.h",
			 "arch/x86/events/amd/*", PMU_X86_PATHS),
	.vocabulary = &ibs_vocabulary,
	.recording = &recording,
	.hints = &ibs_hints,
	.depends_on = depends_on,
	/* AMD's drivers choose by family much that no CPUID bit tells. */
	.depends_on_family = true,
	.circumstances = ibs_circumstances,
	.log_mark = log_mark,
};
