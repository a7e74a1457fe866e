// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/bts/rig.h"

static void start_with_threshold(uint64_t seed, unsigned int records, uint64_t btint)
{
	rig_start(seed);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8), SLOT(records));
	rig_write(DRY_DEBUGCTL, RECORDING | btint);
}

static void pass_cycles(uint64_t cycles)
{
	mock.clock.cycle += cycles;
	dry_bts_advance(&bts);
}

TEST_RANGE(a_circular_buffer_restarts_at_its_base, 0, MOCK_SEEDS)
{
	rig_start(_i);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8) + _i % 24, SLOT(10));
	rig_write(DRY_DEBUGCTL, RECORDING);
	rig_jumps(10);
	ck_assert_uint_eq(rig_index(), SLOT(2));
	ck_assert_uint_eq(rig_load(SLOT(0) + 8), 9);
	ck_assert_uint_eq(rig_load(SLOT(7) + 8), 8);
	ck_assert_uint_eq(rig_load(SLOT(8)), 0);
	ck_assert_uint_eq(mock.dropped_records, 0);
	ck_assert_uint_eq(dry_bts_next_event(&bts), DRY_NEVER);
}

TEST_RANGE(a_full_buffer_drops_records_until_software_rewinds_it, 0, MOCK_SEEDS)
{
	start_with_threshold(_i, 9, DRY_DEBUGCTL_BTINT);
	rig_jumps(10);
	ck_assert_uint_eq(rig_index(), SLOT(8));
	ck_assert_uint_eq(rig_load(SLOT(0) + 8), 1);
	ck_assert_uint_eq(rig_load(SLOT(8)), 0);
	ck_assert_uint_eq(mock.dropped_records, 2);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8), SLOT(9));
	rig_jumps(1);
	ck_assert_uint_eq(rig_index(), SLOT(1));
}

TEST_RANGE(the_threshold_interrupts_with_or_without_btint, 0, MOCK_SEEDS)
{
	start_with_threshold(_i, 8, _i % 2 ? DRY_DEBUGCTL_BTINT : 0);
	rig_jumps(7);
	ck_assert_uint_eq(dry_bts_next_event(&bts), DRY_NEVER);
	rig_jumps(1);
	ck_assert_uint_eq(mock.interrupts, 0);
	pass_cycles(300);
	ck_assert_uint_eq(mock.interrupts, 1);
}

TEST_RANGE(an_interrupt_on_its_way_absorbs_others_and_outlives_the_enable, 0, MOCK_SEEDS)
{
	start_with_threshold(_i, 2, DRY_DEBUGCTL_BTINT);
	dry_bts_set_skid(&bts, 50);
	rig_jumps(2);
	pass_cycles(49);
	rig_jumps(2);
	rig_write(DRY_DEBUGCTL, 0);
	ck_assert_uint_eq(mock.interrupts, 0);
	pass_cycles(1);
	ck_assert_uint_eq(mock.interrupts, 1);
	ck_assert_uint_eq(dry_bts_next_event(&bts), DRY_NEVER);
}

TEST_RANGE(a_rewind_or_an_enable_past_the_threshold_interrupts_anew, 0, MOCK_SEEDS)
{
	start_with_threshold(_i, 1, DRY_DEBUGCTL_BTINT);
	rig_jumps(1);
	pass_cycles(300);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8), SLOT(1));
	rig_jumps(1);
	pass_cycles(300);
	rig_write(DRY_DEBUGCTL, 0);
	rig_write(DRY_DEBUGCTL, RECORDING | DRY_DEBUGCTL_BTINT);
	rig_jumps(1);
	pass_cycles(300);
	ck_assert_uint_eq(mock.interrupts, 3);
}

TEST(the_seed_settles_both_unknowns_both_ways)
{
	unsigned int repeats = 0, wraps_early = 0;

	for (uint64_t seed = 0; seed < MOCK_SEEDS; seed++) {
		start_with_threshold(seed, 2, 0);
		rig_jumps(2);
		pass_cycles(300);
		rig_jumps(6);
		repeats += dry_bts_next_event(&bts) != DRY_NEVER;
		wraps_early += rig_index() == SLOT(0);
	}
	ck_assert(repeats > 0 && repeats < MOCK_SEEDS);
	ck_assert(wraps_early > 0 && wraps_early < MOCK_SEEDS);
}

static const struct {
	uint64_t area;
	uint64_t base;
	uint64_t maximum;
	const char *rule;
} bad_buffers[] = {
	{ 0, SLOT(0), SLOT(8), "BTS-DS-05" },
	{ MOCK_MEMORY, 0x100, 0x200, "BTS-DS-05" },
	{ MOCK_MEMORY, SLOT(0), SLOT(1) - 1, "BTS-DS-06" },
	{ MOCK_MEMORY, SLOT(8), SLOT(0), "BTS-DS-06" },
	{ MOCK_MEMORY, UINT64_MAX - 8, UINT64_MAX, "BTS-DS-06" },
};

TEST_EACH(a_bad_buffer_is_reported_once_for_each_enable, bad_buffers)
{
	const uint64_t base = bad_buffers[_i].base;

	rig_start(0);
	rig_write(DRY_DS_AREA, bad_buffers[_i].area);
	rig_set_area(base, base, bad_buffers[_i].maximum, 0);
	for (unsigned int round = 0; round < 2; round++) {
		rig_write(DRY_DEBUGCTL, RECORDING);
		rig_jumps(3);
		mock_expect(DRY_VIOLATION_UNDEFINED, bad_buffers[_i].rule);
		rig_write(DRY_DEBUGCTL, 0);
	}
	ck_assert_uint_eq(rig_index(), base);
}
