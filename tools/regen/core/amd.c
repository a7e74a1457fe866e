// SPDX-License-Identifier: GPL-2.0-only
/* core/amd: which of AMD's registers exist, and which bits they keep. */
#include "tools/regen/core/core.h"
#include "tools/regen/msr.h"

#define LEGACY_PAIRS 4
#define EXTENDED_PAIRS 6

/* AMDC-REG-01. Bit 43 exists on the third select of some parts, so the cases use the second. */
#define SELECT_BITS ((BITS(35, 0) & ~(BIT(19) | BIT(21))) | BITS(41, 40))
#define SELECT_EN BIT(22)
#define COUNTER_BITS BITS(47, 0)
#define STATUS_FROZEN BITS(59, 58)

static const struct msr global_ctl = { .name = "PerfCntrGlobalCtl" };
static const struct msr status = { .name = "PerfCntrGlobalStatus" };
static const struct msr status_clear = { .name = "PerfCntrGlobalStatusClr" };
static const struct msr status_set = { .name = "PerfCntrGlobalStatusSet" };

static unsigned int extended_pairs(struct draft *draft)
{
	if (draft_ask(draft, CAP_AMD_V2))
		return draft_ask(draft, CAP_AMD_GENERAL);
	return draft_ask(draft, CAP_AMD_EXTENSION) ? EXTENDED_PAIRS : 0;
}

static void banks(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t present = BIT(extended_pairs(draft)) - 1;
	const enum outcome with_v2 = only_if(draft_ask(draft, CAP_AMD_V2));

	step_access(draft, MSR_N("PERF_LEGACY_CTL#", LEGACY_PAIRS - 1), SUCCEEDS);
	step_access(draft, MSR_N("PERF_LEGACY_CTR#", LEGACY_PAIRS - 1), SUCCEEDS);
	for_each_bit(n, edges_of(present, EXTENDED_PAIRS)) {
		step_access(draft, MSR_N("PERF_CTL#", n), only_if(present & BIT(n)));
		step_access(draft, MSR_N("PERF_CTR#", n), only_if(present & BIT(n)));
	}
	step_access(draft, &global_ctl, with_v2);
	step_access(draft, &status, with_v2);
	step_write(draft, &status_clear, 0, with_v2);
	step_write(draft, &status_set, 0, with_v2);
}

static void aliases(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	for (unsigned int n = 0; n < LEGACY_PAIRS; n++) {
		step_write(draft, MSR_N("PERF_LEGACY_CTL#", n), n + 1, SUCCEEDS);
		step_write(draft, MSR_N("PERF_CTR#", n), n + 5, SUCCEEDS);
	}
	for (unsigned int n = 0; n < LEGACY_PAIRS; n++) {
		step_read(draft, MSR_N("PERF_CTL#", n), n + 1);
		step_read(draft, MSR_N("PERF_LEGACY_CTR#", n), n + 5);
	}
	step_read(draft, MSR_N("PERF_CTL#", LEGACY_PAIRS), 0);
	step_read(draft, MSR_N("PERF_CTR#", LEGACY_PAIRS), 0);
}

static void dropped_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const struct msr *select = MSR("PERF_LEGACY_CTL1"), *counter = MSR("PERF_LEGACY_CTR1");

	step_write_then_read(draft, select, ~SELECT_EN, SELECT_BITS & ~SELECT_EN);
	step_write_then_read(draft, select, ~SELECT_BITS | SELECT_EN, SELECT_EN);
	step_write_then_read(draft, counter, UINT64_MAX, COUNTER_BITS);
	step_write_then_read(draft, counter, BIT(31), BIT(31));
}

static void global_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t counters = BIT(extended_pairs(draft)) - 1;

	step_read(draft, &global_ctl, counters);
	step_write_then_read(draft, &global_ctl, ~counters, 0);
	step_write_then_read(draft, &global_ctl, UINT64_MAX, counters);
	step_write_then_read(draft, &status, UINT64_MAX, 0);
	step_write(draft, &status_set, UINT64_MAX, SUCCEEDS);
	step_write_then_read(draft, &status, 0, counters | STATUS_FROZEN);
	step_write(draft, &status_clear, ~BIT(0), SUCCEEDS);
	step_read(draft, &status, BIT(0));
	step_write(draft, &global_ctl, 0, SUCCEEDS);
	step_reset(draft, "cold");
	step_read(draft, &global_ctl, counters);
	step_read(draft, &status, 0);
}

const struct family core_amd_families[] = {
	FAMILY("banks", "The extended pairs and the global registers exist as enumerated.",
	       "AMDC-ID-01 AMDC-ID-02 CNT-GP-03", NEEDS_AMD, banks, 0, AMD_ONLY),
	FAMILY("aliases", "The first four extended pairs are the legacy ones.", "AMDC-ID-01",
	       NEEDS_AMD | BIT(CAP_AMD_EXTENSION), aliases, 0, AMD_ONLY),
	FAMILY("dropped-bits", "A select and a counter drop their reserved bits without a fault.",
	       "AMDC-REG-02 AMDC-REG-01 AMDC-ID-02", NEEDS_AMD, dropped_bits, 0, AMD_ONLY),
	FAMILY("global",
	       "The global registers drop reserved bits, and a reset enables each counter.",
	       "AMDC-REG-02 AMDC-RUN-01 AMDC-ID-02", NEEDS_AMD | BIT(CAP_AMD_V2), global_bits, 0,
	       AMD_ONLY),
	{ 0 },
};
