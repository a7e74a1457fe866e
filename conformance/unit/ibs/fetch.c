// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

#define CNT(count) dry_set_bits(0, DRY_IBS_FETCH_CNT, (count) / 16)

/* IBS-FE-03, IBS-FE-05, IBS-FE-06, IBS-FE-07, IBS-FE-08. */
TEST(completed_fetches_count_up_to_a_sample)
{
	const struct dry_instruction same_block = { .cycles = 1, .ops = 1 };
	uint64_t ctl;

	rig_start(ZEN2, 0);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES | CNT(32));
	rig_run(&same_block, 1000);
	rig_run(&rig_nop, 31);
	ck_assert_uint_eq(rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_CNT), 3);
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), RIG_PERIOD - 63 + 1);
	ctl = rig_read(DRY_IBS_FETCH_CTL);
	ck_assert_uint_eq(ctl & ~DRY_IBS_FETCH_LAT, 0x00170000000a000a);
	ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_LINADDR), rig_nop.fetch.address);
	ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_PHYSADDR), rig_nop.fetch.physical);

	rig_wait(1000);
	rig_write(DRY_IBS_FETCH_CTL, ctl);
	rig_run(&rig_nop, 1000);
	rig_wait(1000);
	ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_CTL), ctl);
	ck_assert_uint_eq(mock.interrupts, 1);
}

/* IBS-FE-04. */
TEST(rand_en_shortens_the_period_by_up_to_15)
{
	uint64_t seen = 0;

	rig_start(ZEN2, 0);
	for (int i = 0; i < 500; i++) {
		rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES | DRY_IBS_FETCH_RAND_EN);
		seen |= DRY_BIT(RIG_PERIOD + 1 - rig_run_to_tag(&rig_nop));
	}
	ck_assert_uint_eq(seen, 0xffff);
}

/* IBS-FE-09. */
TEST_RANGE(some_parts_load_the_count_only_on_an_edge, 0, 2)
{
	rig_start(ZEN2, _i ? RIG_ERRATUM(COUNT_NEEDS_EDGE) : 0);
	rig_sample(DRY_IBS_FETCH_CTL, RIG_FETCHES, &rig_nop);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES);
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), _i ? 1 : RIG_PERIOD + 1);
	rig_write(DRY_IBS_FETCH_CTL, 0);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES);
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), RIG_PERIOD + 1);
}

/* IBS-FE-06, IBS-FE-10, IBS-FE-13. */
TEST(an_aborted_fetch_is_sampled_but_not_counted)
{
	struct dry_instruction branch = rig_nop;

	branch.aborted_fetches = 3;
	branch.wrong_path = 0x5000;
	rig_start(ZEN2, 0);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES);
	ck_assert_uint_eq(rig_run_to_tag(&branch), RIG_PERIOD);
	ck_assert_uint_eq(rig_field(DRY_IBS_FETCH_CTL, DRY_MASK(52, 48)), 0x3);
	ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_LINADDR), 0x5000);
}

/* IBS-FE-13. */
TEST(later_parts_count_aborted_fetches)
{
	struct dry_instruction branch = rig_nop;
	const struct dry_lap lap = { .instructions = &branch, .count = 1 };

	branch.aborted_fetches = 3;
	rig_start(ZEN4, 0);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES);
	dry_ibs_retire_laps(&rig.ibs, &lap, 8);
	ck_assert_uint_eq(rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_CNT), 2);
	ck_assert_uint_eq(rig_run_to_tag(&branch), (RIG_PERIOD - 32) / 4 + 1);
}

/* IBS-OP-16. */
TEST_RANGE(only_rand_en_varies_the_period_after_a_discard, 0, 2)
{
	unsigned int shortest = RIG_PERIOD;

	rig_start(ZEN4, 0);
	rig_write(DRY_IBS_FETCH_CTL,
		  RIG_FETCHES | DRY_IBS_FETCH_L3_MISS_ONLY | (_i ? DRY_IBS_FETCH_RAND_EN : 0));
	rig_run_to_tag(&rig_nop);
	for (int i = 0; i < 2000; i++) {
		const unsigned int fetches = rig_run_to_tag(&rig_nop);

		ck_assert_uint_le(fetches, RIG_PERIOD);
		if (fetches < shortest)
			shortest = fetches;
	}
	ck_assert_uint_eq(shortest, _i ? RIG_PERIOD - 127 : RIG_PERIOD);
}

/* IBS-FE-02, IBS-FE-12, IBS-OP-16. */
TEST(l3_miss_only_discards_hits)
{
	struct dry_instruction miss = rig_nop;

	miss.fetch.level = DRY_DRAM;
	miss.fetch.latency = 300;
	miss.fetch.tlb_miss = true;
	rig_start(ZEN4, 0);
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES | DRY_IBS_FETCH_L3_MISS_ONLY);
	rig_run_to_tag(&rig_nop);
	ck_assert_uint_eq(rig.discarded, rig.tagged);
	ck_assert_uint_eq(dry_ibs_next_event(&rig.ibs), DRY_NEVER);
	rig_run_to_tag(&miss);
	ck_assert_uint_eq(rig_field(DRY_IBS_FETCH_CTL, DRY_MASK(63, 48)), 0x3d9f);
	ck_assert_uint_gt(rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_LAT), 300);
	ck_assert_uint_gt(rig_read(DRY_IBS_FETCH_EXTD_CTL), 0);
}

/* IBS-OP-11, IBS-OP-12, IBS-BUG-01. */
TEST(undefined_counts_are_reported)
{
	rig_start(ZEN2, 0);
	rig_write(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_EN);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-11");
	ck_assert(!dry_ibs_is_counting(&rig.ibs));
	rig_write(DRY_IBS_FETCH_CTL, RIG_FETCHES | CNT(RIG_PERIOD + 16));
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-12");
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), 1);
	rig_write(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_EN | DRY_IBS_FETCH_RAND_EN | CNT(16) | 1);
	rig_write(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_EN | CNT(16));
}

/* IBS-BUG-05, IBS-BUG-06. */
TEST_RANGE(errata_1197_and_1238_spoil_some_samples, 0, 2)
{
	unsigned int lost = 0;
	unsigned int misses = 0;

	rig_start(ZEN2, _i ? RIG_ERRATUM(1197) | RIG_ERRATUM(1238) : 0);
	for (int i = 0; i < 1000; i++) {
		rig_sample(DRY_IBS_FETCH_CTL, RIG_FETCHES, &rig_nop);
		lost += rig_read(DRY_IBS_FETCH_LINADDR) == 0;
		misses += rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_IC_MISS);
	}
	ck_assert_int_eq(lost > 0, _i);
	ck_assert_uint_lt(lost, 100);
	ck_assert_int_eq(misses > 0, _i);
}
