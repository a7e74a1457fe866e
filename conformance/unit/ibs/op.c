// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

#include "models/random.h"

#define CUR_CNT(count) dry_set_bits(0, DRY_IBS_OP_CUR_CNT, count)

static const struct dry_instruction slow = { .cycles = 7, .ops = 2, .flushed_ops = 3 };

/* IBS-OP-03, IBS-OP-04, IBS-OP-09. */
TEST(the_counter_is_live_and_loads_with_en_left_set)
{
	rig_start(ZEN2, 0);
	rig_write(DRY_IBS_OP_CTL, RIG_CYCLES | CUR_CNT(3));
	rig_run(&slow, 10);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_CTL), RIG_CYCLES | CUR_CNT(73));
	rig_write(DRY_IBS_OP_CTL, RIG_OPS | CUR_CNT(5));
	rig_run(&slow, 10);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_CTL), RIG_OPS | CUR_CNT(55));
}

/* IBS-OP-02, IBS-OP-05. */
TEST_RANGE(extended_counts_need_their_flag, 0, 2)
{
	rig_start(_i ? ZEN2 : K10, 0);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS | DRY_BIT(20));
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), (_i << 20) + RIG_PERIOD + 1);
}

/* IBS-OP-04, IBS-OP-07, IBS-OP-08. */
TEST(the_counter_runs_on_until_the_op_retires)
{
	uint64_t seen = 0;

	rig_start(ZEN2, 0);
	for (int i = 0; i < 200; i++) {
		rig_sample(DRY_IBS_OP_CTL, RIG_CYCLES, &slow);
		ck_assert_uint_eq((uint32_t)rig_read(DRY_IBS_OP_CTL), RIG_CYCLES | DRY_IBS_OP_VAL);
		ck_assert(!dry_ibs_is_counting(&rig.ibs));
		seen |= rig_field(DRY_IBS_OP_CTL, DRY_IBS_OP_CUR_CNT) -
			rig_field(DRY_IBS_OP_DATA, DRY_IBS_DATA_TAG_TO_RET);
	}
	ck_assert_uint_eq(seen, 127);
}

/* IBS-OP-05, IBS-OP-06. */
TEST(a_flushed_tag_costs_a_period)
{
	rig_start(ZEN2, 0);
	for (int i = 0; i < 200; i++) {
		rig_write(DRY_IBS_OP_CTL, RIG_OPS | CUR_CNT(RIG_PERIOD - 4));
		rig_run(&slow, 1);
		ck_assert_uint_eq(rig.discarded, i + 1);
		ck_assert_uint_le(RIG_PERIOD - rig_run_to_tag(&rig_nop), 127);
		ck_assert_uint_eq(rig.sampled, i + 1);
	}
}

/* The three have 1, 2 and 3 ops, and 30, 20 and 10 cycles. */
TEST_RANGE(samples_are_unbiased, 0, 2)
{
	const int samples = 6000;
	uint64_t random = 1;
	int hits[3] = { 0 };

	rig_start(K10, 0);
	while (rig.sampled < (unsigned int)samples) {
		const uint32_t which = dry_random_between(&random, 0, 2);
		const struct dry_instruction instruction = {
			.address = which,
			.ops = 1 + which,
			.cycles = 30 - 10 * which,
			.flushed_ops = which == 1 ? 9 : 0,
		};

		if (!dry_ibs_is_counting(&rig.ibs))
			rig_write(DRY_IBS_OP_CTL, _i ? RIG_OPS : RIG_CYCLES);
		rig_run(&instruction, 1);
		hits[which] += !dry_ibs_is_counting(&rig.ibs);
	}
	/* Four standard deviations. */
	for (int i = 0; i < 3; i++)
		ck_assert_double_eq_tol(hits[i], samples / 6.0 * (_i ? 1 + i : 3 - i), 160);
}

#define SLOWER_THAN_256 (DRY_IBS_OP_LD_LAT_EN | DRY_BIT(59))

static const struct {
	uint64_t filter;
	enum dry_data_access access;
	enum dry_level level;
	uint16_t latency;
	bool passes;
} filters[] = {
	{ DRY_IBS_OP_L3_MISS_ONLY, DRY_LOAD, DRY_DRAM, 200, true },
	{ DRY_IBS_OP_L3_MISS_ONLY, DRY_LOAD, DRY_L3, 200, false },
	{ DRY_IBS_OP_L3_MISS_ONLY, DRY_NO_DATA, DRY_DRAM, 200, false },
	{ SLOWER_THAN_256, DRY_LOAD, DRY_DRAM, 257, true },
	{ SLOWER_THAN_256, DRY_LOAD, DRY_DRAM, 256, false },
	{ SLOWER_THAN_256, DRY_STORE, DRY_DRAM, 257, false },
	{ SLOWER_THAN_256 | DRY_IBS_OP_L3_MISS_ONLY, DRY_LOAD, DRY_L3, 257, false },
};

/* IBS-OP-15, IBS-OP-16, IBS-OP-17. */
TEST_EACH(filters_discard_without_an_interrupt, filters)
{
	struct dry_instruction instruction = rig_nop;

	instruction.access = filters[_i].access;
	instruction.data.level = filters[_i].level;
	instruction.data.latency = filters[_i].latency;
	rig_start(ZEN5, 0);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS | filters[_i].filter);
	rig_run_to_tag(&instruction);
	rig_wait(1000);
	ck_assert_uint_eq(mock.interrupts, filters[_i].passes);
	ck_assert_uint_eq(rig.discarded, !filters[_i].passes);
	ck_assert_int_eq(dry_ibs_is_counting(&rig.ibs), !filters[_i].passes);
}

/* IBS-OP-11, IBS-OP-12, IBS-DIS-01. */
TEST(undefined_counts_are_reported)
{
	rig_start(ZEN4, 0);
	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-11");
	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN | 8);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-11");
	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN | 9 | CUR_CNT(144));
	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN | 9 | CUR_CNT(145));
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-12");
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), 1);

	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN | DRY_IBS_OP_L3_MISS_ONLY | 1);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-11");
	rig_run(&(struct dry_instruction){ .cycles = 255, .ops = 1 }, 1);
	ck_assert_uint_ge(rig.discarded, 255 / 16);
}

/* IBS-BUG-01. */
TEST_RANGE(erratum_420_needs_two_writes_to_stop, 0, 2)
{
	rig_start(K10, _i ? RIG_ERRATUM(420) : 0);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS);
	rig_write(DRY_IBS_OP_CTL, DRY_IBS_OP_EN | CUR_CNT(100));
	rig_run(&rig_nop, 1000);
	rig_write(DRY_IBS_OP_CTL, 0);
	ck_assert_uint_eq(mock.violations + rig.tagged, 0);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS);
	rig_write(DRY_IBS_OP_CTL, 0);
	if (_i)
		mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-BUG-01");
}

static const struct {
	unsigned int ops;
	unsigned int wait;
	bool late;
} stops[] = {
	{ RIG_PERIOD, 10, true },
	{ RIG_PERIOD - 1, 10, false },
	{ RIG_PERIOD, 1000000, false },
};

/* IBS-INT-06. */
TEST_EACH(an_op_in_flight_outlives_the_disable, stops)
{
	rig_start(ZEN2, 0);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS);
	rig_run(&rig_nop, stops[_i].ops);
	rig_write(DRY_IBS_OP_CTL, 0);
	rig_wait(stops[_i].wait);
	ck_assert_int_eq(dry_ibs_is_counting(&rig.ibs), stops[_i].late);
	rig_run(&rig_nop, 1000);
	rig_wait(1000);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_CTL), stops[_i].late ? DRY_IBS_OP_VAL : 0);
	ck_assert_uint_eq(mock.interrupts, stops[_i].late);
}
