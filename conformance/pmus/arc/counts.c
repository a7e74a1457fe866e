// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/arc/counts.h"

#include "conformance/monitors/counted.h"
#include "models/capability.h"

/* perf leaves much of the meaning to each architecture. */
static const struct event_meaning events[] = {
	{ HARDWARE(CPU_CYCLES), MEANS_CYCLES },
	{ HARDWARE(INSTRUCTIONS), MEANS_INSTRUCTIONS },
	{ HARDWARE(BRANCH_INSTRUCTIONS), MEANS_TAKEN_BRANCHES },
	{ HARDWARE(BRANCH_MISSES), MEANS_MISPREDICTIONS },
	{ HARDWARE(CACHE_REFERENCES), MEANS_LOADS },
	{ HARDWARE(CACHE_MISSES), MEANS_LOAD_MISSES },
	{ HARDWARE(BUS_CYCLES), MEANS_CYCLES },
	{ HARDWARE(REF_CPU_CYCLES), MEANS_CYCLES },
	{ HARDWARE(STALLED_CYCLES_FRONTEND), MEANS_FLUSHED_OPS },
	{ HARDWARE(STALLED_CYCLES_BACKEND), MEANS_STALLS },
	{ CACHE(L1D, READ, ACCESS), MEANS_LOADS },
	{ CACHE(L1D, READ, MISS), MEANS_LOAD_MISSES },
	{ CACHE(L1D, WRITE, ACCESS), MEANS_STORES },
	{ CACHE(L1D, WRITE, MISS), MEANS_STORE_MISSES },
	{ CACHE(L1I, READ, ACCESS), MEANS_INSTRUCTIONS },
	{ CACHE(L1I, READ, MISS), MEANS_FETCH_MISSES },
	{ CACHE(DTLB, READ, ACCESS), MEANS_LOADS },
	{ CACHE(DTLB, READ, MISS), MEANS_DTLB_MISSES },
	{ CACHE(ITLB, READ, MISS), MEANS_ITLB_MISSES },
	{ CACHE(BPU, READ, ACCESS), MEANS_TAKEN_BRANCHES },
	{ CACHE(BPU, READ, MISS), MEANS_MISPREDICTIONS },
	{ 0 },
};

/* ARC-CC-04 to ARC-CC-06. */
static const struct {
	const char *name;
	enum meaning meaning;
} conditions[] = {
	{ "crun", MEANS_CYCLES },	  { "iall", MEANS_INSTRUCTIONS },
	{ "ijmp", MEANS_BRANCHES },	  { "ijmptak", MEANS_TAKEN_BRANCHES },
	{ "bpmp", MEANS_MISPREDICTIONS }, { "bpfail", MEANS_MISPREDICTIONS },
	{ "bpok", MEANS_PREDICTIONS },	  { "bflush", MEANS_FLUSHED_OPS },
	{ "bstall", MEANS_STALLS },	  { "imemrdc", MEANS_LOADS },
	{ "imemwrc", MEANS_STORES },	  { "dclm", MEANS_LOAD_MISSES },
	{ "dcsm", MEANS_STORE_MISSES },	  { "dcm", MEANS_DATA_MISSES },
	{ "icm", MEANS_FETCH_MISSES },	  { "edtlb", MEANS_DTLB_MISSES },
	{ "eitlb", MEANS_ITLB_MISSES },
};

enum meaning meaning_of_arc_condition(const struct harness *harness, uint64_t number)
{
	for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
		const int found =
			dry_arc_condition(&harness->machine.cpus->arc, conditions[i].name);

		if (found >= 0 && (uint64_t)found == number)
			return conditions[i].meaning;
	}
	return MEANS_NOTHING;
}

/* A name stands for its condition, whatever number the driver's events/ file gives it. */
static enum meaning meaning_of(const struct harness *harness, const struct opened *opened)
{
	g_auto(GStrv) words = NULL;

	if (opened->unit != SIM_ARC)
		return meaning_in(events, opened->attr.type, opened->attr.config);
	words = g_strsplit_set(opened->event, "/,", 0);
	for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
		if (g_strv_contains((const char *const *)words, conditions[i].name))
			return conditions[i].meaning;
	return meaning_of_arc_condition(harness, opened->attr.config);
}

/* ARC-CNT-06. */
static bool lacks_mode_filter(const struct sim_cpu *cpu)
{
	return dry_capability_get(cpu->identity, DRY_CAP_ARC_700);
}

const struct pmu_counting arc_counting = {
	.meaning_of = meaning_of,
	.lacks_mode_filter = lacks_mode_filter,
	/* Every count is read from a snapshot, so the verdict is as weak as that rule. */
	.count_rule = "ARC-CNT-04",
	.period_rule = "ARC-INT-01",
	.vector = SIM_VECTOR_ARC_PCT,
	.most_skid = DRY_ARC_MOST_SKID,
	.chain_mask = UINT32_MAX,
	.sample_has_own_period = true,
};
