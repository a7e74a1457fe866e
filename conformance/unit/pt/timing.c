// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-TIME-01, PT-TIME-03, PT-PKT-06: TSC 3276877 is 65537 crystal ticks "
			 "and 27",
		.ctl = ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN,
		.start_cycle = 2 * 3276877,
		.packets = "TSC(32004d) TMA(1,27) CBR(20) EXEC(64) PGE(1000) FUP(1000) PGD",
	},
	{
		.about = "PT-TIME-04, PT-SIL-16: an MTC forces out a TNT",
		.ctl = ALL_BRANCHES | DRY_CTL_MTC_EN,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN, .after = 99 },
			   { .kind = DRY_FLOW_NOT_TAKEN, .after = 101 } },
		.packets = BEGIN "TNT(N) MTC(1) MTC(2) TNT(N) FUP(1004) PGD",
	},
	{
		.about = "PT-TIME-04, PT-PKT-06: MTCFreq shifts, the byte wraps, PacketEn is "
			 "not needed",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_MTC_EN |
		       FIELD(DRY_CTL_MTC_FREQ, 3),
		.start_cycle = 254 * 800,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN, .after = 2400 } },
		.packets = "CBR(20) MTC(255) MTC(0) MTC(1)",
	},
	{
		.about = "PT-TIME-06, PT-PKT-07: one CYC a clock, none for a FUP",
		.ctl = ALL_BRANCHES | DRY_CTL_CYC_EN,
		.moves = { { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x2000, .after = 7 },
			   { .kind = DRY_FLOW_INTERRUPT,
			     .to = 0x8000,
			     .after = 4096,
			     .cr3 = 0xb000 } },
		.packets = BEGIN "CYC(7) TIP(2000) FUP(2000) CYC(4096) PIP(b000) TIP(8000) "
				 "FUP(8000) PGD",
	},
	{
		.about = "PT-TIME-07: the threshold is 2^(n-1)",
		.ctl = ALL_BRANCHES | DRY_CTL_CYC_EN | FIELD(DRY_CTL_CYC_THRESH, 4),
		.moves = { { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x2000, .after = 7 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x3000, .after = 1 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x4000, .after = 7 } },
		.packets = BEGIN "TIP(2000) CYC(8) TIP(3000) TIP(4000) FUP(4000) PGD",
	},
	{
		.about = "PT-TIME-08: a TNT is dated by its first branch",
		.ctl = ALL_BRANCHES | DRY_CTL_CYC_EN,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN, .after = 3 },
			   { .kind = DRY_FLOW_NOT_TAKEN, .after = 20 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x2000, .after = 30 } },
		.packets = BEGIN "CYC(3) TNT(NN) CYC(50) TIP(2000) FUP(2000) PGD",
	},
	{
		.about = "PT-TIME-09, PT-SIL-18: the counter runs on out of context",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_CYC_EN,
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x1100, .after = 200 },
			   { .kind = DRY_FLOW_FAR, .to = 0x2000, .after = 300, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x1000, .after = 9, .ring = KERNEL } },
		.packets = "CBR(20) CYC(500) EXEC(64) PGE(2000) CYC(9) PGD",
	},
	{
		.about = "PT-TIME-09, PT-PKT-07: a lone CYC comes before the counter wraps",
		.ctl = ALL_BRANCHES | DRY_CTL_CYC_EN,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN, .after = 5 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x2000, .after = DRY_BIT(26) } },
		.packets = BEGIN "CYC(5) TNT(N) CYC(67108858) CYC(6) TIP(2000) FUP(2000) PGD",
	},
	{
		.about = "PT-TIME-02, PT-TIME-09, PT-SIL-17: sleep stops MTC and the counter",
		.ctl = ALL_BRANCHES | DRY_CTL_CYC_EN | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN, .after = 10 },
			   { .kind = DRY_FLOW_HLT, .after = 30 },
			   { .kind = DRY_FLOW_WAKE, .after = 1000000 },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000, .after = 60 } },
		.packets = "TSC(0) TMA(0,0) CBR(20) EXEC(64) PGE(1000) CYC(10) TNT(N) "
			   "CYC(30) TSC(7a134) TMA(10000,20) CBR(20) CYC(60) MTC(17) "
			   "FUP(1004) TIP(8000) FUP(8000) PGD",
	},
	{
		.about = "PT-TIME-05: MTC keeps its pace at a new core ratio",
		.ctl = DRY_CTL_CYC_EN | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN,
		.moves = { { .kind = DRY_FLOW_FREQUENCY, .after = 40, .value = 10 },
			   { .kind = DRY_FLOW_NOT_TAKEN, .after = 80 } },
		.packets = "TSC(0) TMA(0,0) CBR(20) CYC(40) TSC(14) TMA(0,20) CBR(10) "
			   "CYC(30) MTC(1) CYC(50) MTC(2)",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);

TEST(there_is_no_crystal_without_leaf_15h)
{
	rig_start(1);
	rig_alter(DRY_CAP_TSC_NUMERATOR, 0);
	rig_resume(DRY_CTL_TSC_EN | DRY_CTL_MTC_EN);
	ck_assert_uint_eq(dry_pt_next_event(&rig.pt), DRY_NEVER);
	rig_disable();
	ck_assert_str_eq(listing_from(0), "TSC(0) CBR(20)");
}

/* PT-TIME-01: with P = 250/3, crystal tick 1 falls at TSC 84, 2 at 167 and 3 at 250. */
TEST(the_crystal_ratio_may_be_a_fraction)
{
	rig_start(1);
	rig_alter(DRY_CAP_TSC_NUMERATOR, 250);
	rig_alter(DRY_CAP_TSC_DENOMINATOR, 3);
	mock.clock.cycle = 2 * 100;
	rig_resume(DRY_CTL_TSC_EN | DRY_CTL_MTC_EN | DRY_CTL_CYC_EN);
	rig_wait(2 * 150);
	rig_disable();
	ck_assert_str_eq(listing_from(0),
			 "TSC(64) TMA(1,16) CBR(20) CYC(134) MTC(2) CYC(166) MTC(3)");
}

/* PT-SIL-18. */
TEST_RANGE(a_big_core_has_counted_cycles_by_its_first_packet, 0, 4)
{
	const char *const before = "PSB CYC(";
	const char *packets;
	char *rest;
	long count;

	rig_start_core(_i, true);
	rig_enable(DRY_CTL_USER | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN | DRY_CTL_CYC_EN);
	rig_wait(100);
	rig_disable();
	packets = listing_from(0);
	ck_assert_int_eq(strncmp(packets, before, strlen(before)), 0);
	count = strtol(packets + strlen(before), &rest, 10);
	ck_assert_int_ge(count, 128);
	ck_assert_int_le(count, 192);
	ck_assert_str_eq(rest, ") TSC(0) TMA(0,0) CBR(20) PSBEND CYC(100) MTC(1)");
	/* PT-SIL-05. */
	ck_assert_mem_eq(rig.stream + 52, "\x02\x23", 2);
}

static void run_in_strides(uint64_t seed, uint64_t stride)
{
	rig_start(seed);
	rig_enable(ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN | DRY_CTL_CYC_EN);
	for (unsigned int round = 0; round < 6; round++) {
		rig_flow(DRY_FLOW_TAKEN, RIG_IP + round);
		if (round % 2)
			dry_pt_stall_output(&rig.pt, 7000 * round);
		for (uint64_t left = 60000; left; left -= stride) {
			mock.clock.cycle += stride;
			dry_pt_advance(&rig.pt);
		}
	}
	rig_disable();
}

TEST_RANGE(one_long_step_equals_many_short_ones, 0, 4)
{
	static struct rig single;

	run_in_strides(_i, 1);
	single = rig;
	ck_assert_uint_gt(rig_count_marks(DRY_MARK_SYNC), 3);
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_RESUME), 2);
	run_in_strides(_i, _i % 2 ? 60000 : 750);
	ck_assert_uint_eq(rig.size, single.size);
	ck_assert_int_eq(memcmp(rig.stream, single.stream, rig.size), 0);
	ck_assert_uint_eq(rig.mark_count, single.mark_count);
	for (size_t i = 0; i < rig.mark_count; i++)
		ck_assert_uint_eq(rig.marks[i].position, single.marks[i].position);
}
