// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/arc/rig.h"

static void arm(unsigned int n, uint64_t count, uint64_t limit)
{
	rig_count(n, "crun", 0);
	rig_write_pair(DRY_ARC_PCT_COUNTL, count);
	rig_write_pair(DRY_ARC_PCT_INT_CNTL, limit);
	rig_write(DRY_ARC_PCT_INT_CTRL, rig_read(DRY_ARC_PCT_INT_CTRL) | DRY_BIT(n));
}

static void pass_cycles(uint64_t cycles)
{
	mock.clock.cycle += cycles;
	dry_arc_advance(&arc);
}

TEST_RANGE(no_increment_skips_the_limit, 0, MOCK_SEEDS)
{
	rig_start(_i);
	arm(3, DRY_BIT(40) - 10, DRY_BIT(40));
	rig_retire(9);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_ACT), 0);
	rig_retire(1 + _i % 4);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_ACT), DRY_BIT(3));
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), DRY_BIT(40) + _i % 4);
	ck_assert_uint_le(dry_arc_next_event(&arc) - mock.clock.cycle, 60);
}

TEST_RANGE(a_request_needs_an_increment_and_its_enable, 0, MOCK_SEEDS)
{
	rig_start(_i);
	arm(0, 5, 5);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_ACT), 0);
	arm(0, 0, 5);
	rig_write(DRY_ARC_PCT_INT_CTRL, 0);
	rig_retire(9);
	rig_write(DRY_ARC_PCT_INT_CTRL, 1);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_ACT), 0);
}

TEST_RANGE(the_line_stays_up_until_every_request_is_cleared, 0, MOCK_SEEDS)
{
	rig_start(_i);
	dry_arc_set_skid(&arc, 20);
	arm(0, 0, 1);
	arm(5, 0, 2);
	rig_retire(1);
	pass_cycles(19);
	ck_assert(!dry_arc_line_is_up(&arc));
	rig_retire(1);
	pass_cycles(1);
	ck_assert(dry_arc_line_is_up(&arc));

	rig_write(DRY_ARC_PCT_INT_ACT, DRY_BIT(0));
	pass_cycles(100);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_ACT), DRY_BIT(5));
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_INT_CTRL), DRY_BIT(5));
	ck_assert(dry_arc_line_is_up(&arc));
	rig_write(DRY_ARC_PCT_INT_ACT, DRY_BIT(5));
	ck_assert(!dry_arc_line_is_up(&arc));
	ck_assert_uint_eq(mock.interrupts, 1);
}

TEST(a_request_cleared_in_time_raises_nothing)
{
	rig_start(0);
	arm(0, 0, 1);
	rig_retire(1);
	rig_write(DRY_ARC_PCT_INT_ACT, 1);
	pass_cycles(100);
	ck_assert_uint_eq(mock.interrupts, 0);
}

TEST(the_seed_settles_both_unknowns_both_ways)
{
	unsigned int above_matches = 0, stays_enabled = 0;

	for (uint64_t seed = 0; seed < MOCK_SEEDS; seed++) {
		rig_start(seed);
		arm(0, 0, 5);
		rig_write(DRY_ARC_PCT_INT_ACT, 1);
		stays_enabled += rig_read(DRY_ARC_PCT_INT_CTRL);
		arm(0, 10, 5);
		rig_retire(1);
		above_matches += rig_read(DRY_ARC_PCT_INT_ACT);
	}
	ck_assert(above_matches > 0 && above_matches < MOCK_SEEDS);
	ck_assert(stays_enabled > 0 && stays_enabled < MOCK_SEEDS);
}
