// SPDX-License-Identifier: GPL-2.0-only
/* LbrExtV2 and branch sampling. */
#include "conformance/unit/counters/rig.h"

#define RETIRED (DRY_AMD_LBR_VALID | DRY_AMD_LBR_SPECULATIVE)
#define SAMPLING (DRY_BRS_ONES | DRY_BRS_ENABLE)

static void start(void)
{
	rig_start("zen4");
	rig_write(DRY_AMD_DEBUG_EXTENSION, DRY_AMD_LBR_ENABLE);
}

/* AMDL-REC-01. */
TEST_RANGE(a_fused_branch_has_the_address_of_its_compare_unless_debugctl_says, 0, 2)
{
	start();
	rig_write(DRY_DEBUGCTL, _i ? DRY_DEBUGCTL_LBR : 0);
	RETIRE(.kind = DRY_FLOW_TAKEN, .target = 0x5000, .fused_length = 3);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_FROM(0)), _i ? RIG_IP : RIG_IP - 3);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(0)), RETIRED | 0x5000);
}

/* AMDL-REC-01, AMDL-REC-02. */
TEST(a_wrong_target_leaves_a_speculative_entry)
{
	start();
	RETIRE(.kind = DRY_FLOW_RETURN, .target = 0x5000, .mispredicted = true,
	       .wrong_path = 0x6000);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_FROM(0)), DRY_LBR_MISPREDICTED | RIG_IP);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(0)), RETIRED | 0x5000);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(1)), DRY_AMD_LBR_SPECULATIVE | 0x6000);
}

/* AMDL-REC-02. */
TEST(some_branches_bring_a_false_entry_that_is_marked)
{
	const unsigned int branches = 6400;

	start();
	for (uint64_t n = 1; n <= branches; n++) {
		const uint64_t before = rig.entries;

		RETIRE(.kind = DRY_FLOW_JUMP, .target = n << 8);
		ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(0)), RETIRED | n << 8);
		ck_assert_int_eq(!!(rig_read(DRY_AMD_BRANCH_TO(1)) & DRY_AMD_LBR_FALSE),
				 rig.entries - before == 2);
	}
	ck_assert_uint_gt(rig.entries, branches + 50);
	ck_assert_uint_lt(rig.entries, branches + 150);
}

/* AMDL-REG-01. */
TEST(a_debug_exception_clears_the_enable)
{
	start();
	rig_flow(DRY_FLOW_INTERRUPT, 1, 0x5000);
	ck_assert_uint_eq(rig_read(DRY_AMD_DEBUG_EXTENSION), 0);
	ck_assert_uint_eq(rig.entries, 0);
}

/* AMDC-RUN-01. */
TEST(an_interrupting_overflow_freezes_the_entries)
{
	start();
	rig_write(DRY_DEBUGCTL, DRY_DEBUGCTL_FREEZE_LBRS_ON_PMI);
	rig_write(DRY_AMD_PERF_CTR(0), SHORT_OF(1));
	rig_write(DRY_AMD_PERF_CTL(0), COUNTING | DRY_EVTSEL_INT | 0xc0);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x5000);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x6000);
	ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(0)), RETIRED | 0x5000);
	ck_assert_uint_eq(rig_read(DRY_AMD_GLOBAL_STATUS), DRY_GLOBAL_LBR_FROZEN | 1);
}

/* Two branches overflow the counter, and @more follow. The nth goes to page n. */
static void sample_branches(unsigned int more)
{
	rig_start("zen3");
	rig_write(DRY_AMD_DEBUG_EXTENSION, SAMPLING);
	rig_write(DRY_AMD_PERF_CTR(0), SHORT_OF(2));
	rig_write(DRY_AMD_PERF_CTL(0), COUNTING | DRY_EVTSEL_INT | 0xc4);
	for (uint64_t n = 1; n <= 2 + more; n++) {
		ck_assert(!rig_interrupts());
		RETIRE(.kind = DRY_FLOW_JUMP, .target = n << 12);
	}
}

/* BRS-REG-01, BRS-RUN-01. */
TEST(the_interrupt_waits_for_sixteen_branches)
{
	sample_branches(16);
	ck_assert(rig_interrupts());
	RETIRE(.kind = DRY_FLOW_JUMP, .target = RIG_IP);
	ck_assert_uint_eq(rig_read(DRY_AMD_DEBUG_EXTENSION), DRY_BRS_ONES | DRY_BRS_VALID);
	for (unsigned int n = 0; n < 16; n++) {
		ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_FROM(n)), (n + 2) << 12);
		ck_assert_uint_eq(rig_read(DRY_AMD_BRANCH_TO(n)), (n + 3) << 12);
	}
}

/* BRS-RUN-01. */
TEST(clearing_the_enable_releases_the_interrupt)
{
	sample_branches(5);
	ck_assert_uint_eq(rig_read(DRY_AMD_DEBUG_EXTENSION), SAMPLING | DRY_BRS_VALID | 5 << 16);
	ck_assert(!rig_interrupts());
	rig_write(DRY_AMD_DEBUG_EXTENSION, DRY_BRS_ONES);
	ck_assert(rig_interrupts());
}
