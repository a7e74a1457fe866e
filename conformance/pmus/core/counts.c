// SPDX-License-Identifier: GPL-2.0-only
/* What the events of x86's core counters count. */
#include "conformance/monitors/counted.h"

/* perf leaves much of the meaning to each architecture. */
static const struct event_meaning events[] = {
	{ HARDWARE(CPU_CYCLES), MEANS_CYCLES },
	{ HARDWARE(INSTRUCTIONS), MEANS_INSTRUCTIONS },
	{ HARDWARE(BRANCH_INSTRUCTIONS), MEANS_BRANCHES },
	{ HARDWARE(BRANCH_MISSES), MEANS_MISPREDICTIONS },
	/* CORE-CNT-03. The model refuses each vendor the other's numbers. */
	{ PERF_TYPE_RAW, 0x3c, MEANS_CYCLES },
	{ PERF_TYPE_RAW, 0x76, MEANS_CYCLES },
	{ PERF_TYPE_RAW, 0xc0, MEANS_INSTRUCTIONS },
	{ PERF_TYPE_RAW, 0xc2, MEANS_BRANCHES },
	{ PERF_TYPE_RAW, 0xc3, MEANS_MISPREDICTIONS },
	{ PERF_TYPE_RAW, 0xc4, MEANS_BRANCHES },
	{ PERF_TYPE_RAW, 0xc5, MEANS_MISPREDICTIONS },
	{ 0 },
};

/* Precise events go to IBS or PEBS, and a sample of every branch to BTS. */
static enum meaning meaning_of(G_GNUC_UNUSED const struct harness *harness,
			       const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;
	const uint32_t type =
		g_str_has_prefix(opened->event, "cpu_atom/") ? PERF_TYPE_RAW : attr->type;
	const enum meaning meaning = meaning_in(events, type, attr->config);

	if (attr->precise_ip ||
	    (meaning == MEANS_BRANCHES && !attr->freq && attr->sample_period == 1))
		return MEANS_UNKNOWN;
	return meaning;
}

const struct pmu_counting core_counting = {
	.meaning_of = meaning_of,
	.count_rule = "PERF-CNT-01",
	.period_rule = "PERF-CNT-02",
	.vector = SIM_VECTOR_NMI,
	.most_skid = DRY_COUNTERS_MOST_SKID,
	.shortest_arming = 128, /* because of errata */
	.chain_mask = UINT64_MAX,
	.moves_events = true,
};
