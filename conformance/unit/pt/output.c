// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/rig.h"

#define SEEDS 8

/* PT-OUT-03. */
TEST_RANGE(a_single_range_wraps_in_silence, 0, 7)
{
	const size_t size = (size_t)128 << _i;

	rig_start(1);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, FIELD(DRY_PTRS_OUTPUT_OFFSET, 100) | (size - 1));
	rig_enable(ALL_BRANCHES);
	rig_fill(3 * size);
	rig_disable();
	rig_wait(1000);
	for (size_t i = rig.size - size; i < rig.size; i++)
		ck_assert_uint_eq(mock.memory[(100 + i) % size], rig.stream[i]);
	for (size_t i = 0; i < 128; i++)
		ck_assert_uint_eq(mock.memory[size + i], 0);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS),
			  FIELD(DRY_PTRS_OUTPUT_OFFSET, (100 + rig.size) % size) | (size - 1));
	ck_assert_uint_eq(mock.interrupts + mock.violations, 0);
}

static const uint64_t bad_ranges[][2] = {
	{ MOCK_MEMORY, 0xeff },
	{ MOCK_MEMORY + 0x80, 0xff },
	{ MOCK_MEMORY, FIELD(DRY_PTRS_OUTPUT_OFFSET, 0x100) | 0xff },
};

/* PT-ERR-01, PT-ERR-02. */
TEST_EACH(a_bad_single_range_is_an_operational_error, bad_ranges)
{
	rig_start(1);
	rig_write(DRY_RTIT_OUTPUT_BASE, bad_ranges[_i][0]);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, bad_ranges[_i][1]);
	ck_assert_uint_eq(mock.violations, 0);
	rig_enable(ALL_BRANCHES);
	mock_expect(DRY_VIOLATION_OPERATIONAL, "PT-ERR-02");
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS), DRY_STATUS_ERROR);
	ck_assert(rig_read(DRY_RTIT_CTL) & DRY_CTL_TRACE_EN);
	rig_jumps(100);
	rig_disable();
	ck_assert_uint_eq(rig.size, 0);
}

/* PT-BUG-08. */
TEST(tgl052_limits_a_single_range_to_4_kib)
{
	rig_start(1);
	rig_alter(DRY_CAP_PT_TGL052, 1);
	rig_enable(ALL_BRANCHES);
	rig_disable();
	ck_assert_uint_eq(mock.violations, 0);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0x1fff);
	rig_enable(ALL_BRANCHES);
	mock_expect(DRY_VIOLATION_UNDEFINED, "PT-BUG-08");
	ck_assert(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_TRIGGER_EN);
}

/* PT-OUT-01. */
TEST(the_fabric_leaves_memory_alone)
{
	rig_start(1);
	rig_enable(ALL_BRANCHES | DRY_CTL_FABRIC_EN | DRY_CTL_TOPA);
	rig_jumps(300);
	rig_disable();
	ck_assert_uint_gt(rig_byte_count(), 900);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS), 0xfff);
	ck_assert_uint_eq(rig.size + rig.mark_count + mock.violations, 0);
}

/* PT-REG-10. */
TEST_RANGE(reads_are_stale_until_the_disable, 0, SEEDS)
{
	static const uint32_t msrs[] = { DRY_RTIT_OUTPUT_MASK_PTRS, DRY_RTIT_STATUS };
	uint64_t first;

	rig_start(_i);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0x7f);
	rig_enable(ALL_BRANCHES);
	rig_fill(1);
	first = rig_read(DRY_RTIT_STATUS);
	for (unsigned int i = 0; i < 2000; i++) {
		for (size_t m = 0; m < DRY_COUNT(msrs); m++)
			ck_assert_uint_ne(rig_read(msrs[m]), dry_pt_peek(&rig.pt, msrs[m]));
		rig_fill(rig.size + 1);
	}
	ck_assert_uint_ne(rig_read(DRY_RTIT_STATUS), first);
	rig_disable();
	for (size_t m = 0; m < DRY_COUNT(msrs); m++)
		ck_assert_uint_eq(rig_read(msrs[m]), dry_pt_peek(&rig.pt, msrs[m]));
}
