// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/arc/rig.h"

static void expect_absent(uint32_t first, uint32_t last)
{
	uint64_t value;

	for (uint32_t address = first; address <= last; address++) {
		mock_expect_fault(dry_arc_read(&arc, address, &value), "ARC-REG-08");
		mock_expect_fault(dry_arc_write(&arc, address, 1), "ARC-REG-08");
		ck_assert_uint_eq(dry_arc_peek(&arc, address), 0);
	}
}

TEST(build_registers_are_constant)
{
	rig_start(0);
	rig_write(DRY_ARC_PCT_BUILD, 0);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_BUILD), HS4X_PCT_BUILD);
	ck_assert_uint_eq(rig_read(DRY_ARC_CC_BUILD), HS4X_CC_BUILD);
}

TEST(interrupt_registers_need_the_option_and_arcv2)
{
	rig_start(0);
	rig_alter(DRY_CAP_ARC_INTERRUPT, 0);
	expect_absent(DRY_ARC_PCT_INT_CNTL, DRY_ARC_PCT_INT_ACT);
	rig_start(0);
	rig_make_arc700();
	expect_absent(DRY_ARC_PCT_INT_CNTL, DRY_ARC_PCT_INT_ACT);
}

TEST(a_core_without_the_block_has_only_build_registers_of_zero)
{
	mock_start();
	rig_alter(DRY_CAP_ARC_V2, 1);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_BUILD), 0);
	ck_assert_uint_eq(rig_read(DRY_ARC_CC_BUILD), 0);
	expect_absent(DRY_ARC_CC_INDEX, DRY_ARC_CC_NAME1);
	expect_absent(DRY_ARC_PCT_COUNTL, DRY_ARC_PCT_INDEX);
}

TEST(another_architecture_has_none_of_them)
{
	uint64_t value;

	rig_start(0);
	rig_alter(DRY_CAP_ARC_V2, 0);
	for (const struct dry_register *reg = dry_arc_registers; reg->name; reg++) {
		ck_assert_int_eq(dry_arc_read(&arc, reg->address, &value), DRY_ACCESS_NOT_MINE);
		ck_assert_int_eq(dry_arc_write(&arc, reg->address, 0), DRY_ACCESS_NOT_MINE);
	}
}

TEST(index_picks_one_of_up_to_32_counters)
{
	rig_start(0);
	rig_alter(DRY_CAP_ARC_COUNTERS, 32);
	for (unsigned int n = 0; n < 32; n++) {
		rig_write(DRY_ARC_PCT_INDEX, n);
		rig_write(DRY_ARC_PCT_CONFIG, n);
		rig_write_pair(DRY_ARC_PCT_COUNTL, DRY_BIT(40) + n);
		rig_write_pair(DRY_ARC_PCT_INT_CNTL, DRY_BIT(41) + n);
	}
	for (unsigned int n = 0; n < 32; n++) {
		rig_write(DRY_ARC_PCT_INDEX, n);
		ck_assert_uint_eq(rig_read(DRY_ARC_PCT_CONFIG), n);
		ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), DRY_BIT(40) + n);
		ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_INT_CNTL), DRY_BIT(41) + n);
	}
}

TEST(undefined_programming_is_reported)
{
	rig_start(0);
	rig_write(DRY_ARC_PCT_CONFIG, 122);
	rig_write(DRY_ARC_PCT_CONFIG, 123);
	mock_expect(DRY_VIOLATION_UNDEFINED, "ARC-CNT-01");
	rig_write(DRY_ARC_PCT_CONFIG, DRY_ARC_CONFIG_USER | DRY_ARC_CONFIG_KERNEL);
	mock_expect(DRY_VIOLATION_UNDEFINED, "ARC-CNT-06");
	rig_write(DRY_ARC_CC_INDEX, 123);
	mock_expect(DRY_VIOLATION_UNDEFINED, "ARC-CC-01");
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_CC_NAME0), 0);
	rig_write(DRY_ARC_PCT_INDEX, 8);
	mock_expect(DRY_VIOLATION_UNDEFINED, "ARC-REG-06");
	rig_write(DRY_ARC_PCT_COUNTL, 5);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_COUNTL), 0);
	ck_assert_ptr_null(dry_arc_counter(&arc, 8));
}

TEST(snapshot_and_clear_are_one_shot_and_act_on_all_counters)
{
	rig_start(0);
	rig_count(0, "iall", 0);
	rig_count(7, "crun", 0);
	rig_retire(5);
	rig_write(DRY_ARC_PCT_CONTROL, DRY_ARC_CONTROL_ENABLE | DRY_ARC_CONTROL_SNAPSHOT);
	rig_retire(5);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_CONTROL), DRY_ARC_CONTROL_ENABLE);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_SNAPL), 5);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), 10);
	rig_write(DRY_ARC_PCT_INDEX, 0);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_SNAPL), 1);

	rig_write(DRY_ARC_PCT_CONTROL, DRY_ARC_CONTROL_CLEAR);
	ck_assert(!dry_arc_is_counting(&arc));
	rig_retire(5);
	ck_assert_uint_eq(rig_read(DRY_ARC_PCT_CONTROL), 0);
	ck_assert_uint_eq(dry_arc_counter(&arc, 0)->count, 0);
	ck_assert_uint_eq(dry_arc_counter(&arc, 7)->count, 0);
}

TEST(reset_clears_the_state_and_keeps_the_numbering)
{
	int crun;

	rig_start(0);
	crun = dry_arc_condition(&arc, "crun");
	rig_count(0, "crun", 0);
	rig_write(DRY_ARC_PCT_INT_CNTL, 1);
	rig_write(DRY_ARC_PCT_INT_CTRL, 1);
	rig_retire(5);
	dry_arc_reset(&arc);
	for (uint32_t address = DRY_ARC_PCT_COUNTL; address <= DRY_ARC_PCT_INT_ACT; address++)
		ck_assert_uint_eq(dry_arc_peek(&arc, address), 0);
	ck_assert_uint_eq(dry_arc_next_event(&arc), DRY_NEVER);
	ck_assert_int_eq(dry_arc_condition(&arc, "crun"), crun);
}
