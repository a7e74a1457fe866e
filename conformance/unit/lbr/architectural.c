// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/counters/rig.h"

#define KERNEL 0xffffffff81000000
#define RINGS (DRY_LBR_CTL_OS | DRY_LBR_CTL_USR)
#define ALL (DRY_LBR_CTL_ENABLE | RINGS | DRY_LBR_CTL_TYPES)
#define STATE_SIZE 808

static void start(uint64_t control)
{
	rig_start("lunar-lake");
	rig_write(DRY_LBR_CTL, control);
}

static void jump(uint64_t target)
{
	RETIRE(.kind = DRY_FLOW_JUMP, .target = target);
}

/* ALBR-REG-01, ALBR-REG-02. */
TEST(entry_0_is_the_newest_and_a_new_depth_clears_all)
{
	start(ALL);
	rig_write(DRY_LBR_DEPTH, 8);
	for (uint64_t n = 1; n <= 11; n++)
		jump(n << 12);
	for (unsigned int age = 0; age < 8; age++)
		ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(age)), (11 - age) << 12);
	mock_expect_fault(rig_try_write(DRY_LBR_TO_IP(8), 0), "ALBR-REG-02");
	rig_write(DRY_LBR_DEPTH, 8);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(0)), 0);
}

static const struct {
	enum dry_flow_kind kind;
	uint64_t bit, type;
} types[] = {
	{ DRY_FLOW_TAKEN, DRY_LBR_CTL_CONDITIONAL, 0 },
	{ DRY_FLOW_INDIRECT_JUMP, DRY_LBR_CTL_INDIRECT_JUMP, 1 },
	{ DRY_FLOW_JUMP, DRY_LBR_CTL_JUMP, 2 },
	{ DRY_FLOW_INDIRECT_CALL, DRY_LBR_CTL_INDIRECT_CALL, 3 },
	{ DRY_FLOW_CALL, DRY_LBR_CTL_CALL, 4 },
	{ DRY_FLOW_RETURN, DRY_LBR_CTL_RETURN, 5 },
	{ DRY_FLOW_FAR, DRY_LBR_CTL_OTHER, 8 },
};

/* ALBR-REG-01, ALBR-REC-01: the first record has no cycles to count from. */
TEST_EACH(each_kind_has_its_bit_and_its_type, types)
{
	start(DRY_LBR_CTL_ENABLE | RINGS | types[_i].bit);
	for (unsigned int i = 0; i < 2 * DRY_COUNT(types); i++)
		RETIRE(.kind = types[i % DRY_COUNT(types)].kind, .target = 0x5000,
		       .mispredicted = i < DRY_COUNT(types));
	ck_assert_uint_eq(rig.entries, 2);
	ck_assert_uint_eq(rig_read(DRY_LBR_INFO(1)), types[_i].type << 56 | DRY_LBR_MISPREDICTED);
	ck_assert_uint_eq(rig_read(DRY_LBR_INFO(0)),
			  types[_i].type << 56 | DRY_LBR_CYCLES_VALID | DRY_COUNT(types));
}

/* ALBR-REC-01: with all four counters able to log, and with two. */
TEST_RANGE(counters_log_up_to_three_events, 0, 2)
{
	start(0);
	rig_alter(DRY_CAP_LBR_COUNTERS, _i ? 0xa : 0xf);
	rig_write(DRY_LBR_CTL, ALL);
	rig_write(DRY_PERFEVTSEL(1), COUNTING | DRY_EVTSEL_LOG_TO_LBR | 0xc0);
	rig_write(DRY_PERFEVTSEL(2), COUNTING | 0xc0);
	rig_write(DRY_PERFEVTSEL(3), COUNTING | DRY_EVTSEL_LOG_TO_LBR | 0x81d0);
	RETIRE(.access = DRY_LOAD);
	rig_run(4);
	jump(0x5000);
	rig_run(1);
	jump(0x6000);
	ck_assert_uint_eq(rig_read(DRY_LBR_INFO(1)) >> 32 & 0xff, 1 << 6 | 3 << 2);
	ck_assert_uint_eq(rig_read(DRY_LBR_INFO(0)) >> 32 & 0xff, 2 << 2);
}

/* ALBR-REC-02. */
TEST(a_source_in_a_ring_that_is_not_recorded_is_all_ones)
{
	start(ALL & ~DRY_LBR_CTL_OS);
	RETIRE(.kind = DRY_FLOW_FAR, .target = KERNEL);
	RETIRE(.kind = DRY_FLOW_FAR, .target = RIG_IP, .target_cpl = 3);
	ck_assert_uint_eq(rig.entries, 1);
	ck_assert_uint_eq(rig_read(DRY_LBR_FROM_IP(0)), UINT64_MAX);
	rig_write(DRY_LBR_CTL, ALL & ~DRY_LBR_CTL_USR);
	rig_flow(DRY_FLOW_INTERRUPT, 32, KERNEL);
	rig_flow(DRY_FLOW_INTERRUPT, 2, KERNEL + 64);
	ck_assert_uint_eq(rig_read(DRY_LBR_FROM_IP(1)), UINT64_MAX);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(1)), KERNEL);
	ck_assert_uint_eq(rig_read(DRY_LBR_FROM_IP(0)), KERNEL);
}

/* ALBR-REC-02. */
TEST(a_debug_exception_stops_the_records_and_leaves_none)
{
	start(ALL);
	rig_flow(DRY_FLOW_PAGE_FAULT, 1, KERNEL);
	rig_flow(DRY_FLOW_INTERRUPT, 1, KERNEL);
	ck_assert_uint_eq(rig.entries, 1);
	ck_assert_uint_eq(rig_read(DRY_LBR_CTL), ALL & ~DRY_LBR_CTL_ENABLE);
}

/* ALBR-STK-01, ALBR-REC-02. */
TEST(a_return_moves_the_entries_up_and_a_sleep_clears_them)
{
	const uint64_t control = DRY_LBR_CTL_ENABLE | RINGS | DRY_LBR_CTL_CALL_STACK |
				 DRY_LBR_CTL_CALL | DRY_LBR_CTL_RETURN;

	start(control);
	rig_write(DRY_LBR_DEPTH, 8);
	for (uint64_t n = 1; n <= 9; n++)
		RETIRE(.kind = DRY_FLOW_CALL, .target = n << 12);
	RETIRE(.kind = DRY_FLOW_CALL, .target = mock.core.ip + 4);
	RETIRE(.kind = DRY_FLOW_RETURN, .target = 0x8004);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(0)), 0x8000);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(6)), 0x2000);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(7)), 0);
	rig_flow(DRY_FLOW_MWAIT, 0x20, KERNEL);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(0)), 0);
	ck_assert_uint_eq(rig_read(DRY_LBR_CTL), control);
	ck_assert_uint_eq(rig_read(DRY_LBR_DEPTH), 8);
}

static uint64_t image[STATE_SIZE / 8];

static struct dry_lbr_state *save(bool expected)
{
	struct dry_lbr_state *state = (struct dry_lbr_state *)image;

	memset(image, 0xff, sizeof(image));
	ck_assert_int_eq(dry_lbr_save(&rig.lbr, state), expected);
	return state;
}

/* ALBR-XS-01. */
TEST(xsaves_stores_up_to_the_depth_or_nothing)
{
	const uint64_t expected[] = { ALL,    8,     0, 0, 0, 0x5000, 0x6000, 0x1200000000000001,
				      RIG_IP, 0x5000 };

	start(0);
	rig_write(DRY_LBR_DEPTH, 8);
	save(false);
	ck_assert_uint_eq(image[0] & image[1], UINT64_MAX);
	rig_write(DRY_LBR_CTL, ALL);
	jump(0x5000);
	jump(0x6000);
	save(true);
	ck_assert_mem_eq(image, expected, sizeof(expected));
	ck_assert_uint_eq(image[5 + 8 * 3 - 1], 0);
	ck_assert_uint_eq(image[5 + 8 * 3], UINT64_MAX);
	rig_write(DRY_LBR_CTL, 0);
	save(true);
}

/* ALBR-XS-02. */
TEST_RANGE(xrstors_brings_back_the_entries_only_at_the_same_depth, 0, 2)
{
	const uint64_t depth = _i ? 32 : 16;
	const struct dry_lbr_state *state;

	start(ALL);
	jump(0x5000);
	jump(0x6000);
	state = save(true);
	rig_write(DRY_LBR_DEPTH, depth);
	jump(0x7000);
	rig_write(DRY_LBR_CTL, 0);
	ck_assert_int_eq(dry_lbr_restore(&rig.lbr, state), DRY_ACCESS_OK);
	ck_assert_uint_eq(rig_read(DRY_LBR_CTL), ALL);
	ck_assert_uint_eq(rig_read(DRY_LBR_DEPTH), depth);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(0)), _i ? 0x6000 : 0);
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(1)), _i ? 0x5000 : 0);
}

/* ALBR-XS-02. */
TEST(xrstors_refuses_a_bad_control_and_clears_for_the_initial_state)
{
	struct dry_lbr_state *state;

	start(ALL);
	jump(0x5000);
	state = save(true);
	state->control |= DRY_BIT(4);
	mock_expect_fault(dry_lbr_restore(&rig.lbr, state), "ALBR-REG-01");
	ck_assert_uint_eq(rig_read(DRY_LBR_TO_IP(0)), 0x5000);
	ck_assert_int_eq(dry_lbr_restore(&rig.lbr, NULL), DRY_ACCESS_OK);
	ck_assert_uint_eq(rig_read(DRY_LBR_CTL) | rig_read(DRY_LBR_TO_IP(0)), 0);
}
