// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

#define KERNEL_ADDRESS UINT64_C(0xffffffff81000000)

static const struct engine {
	uint32_t ctl, ctl2;
	uint64_t armed, valid, excludes_kernel, excludes_user;
} engines[] = {
	{ DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_CTL2, RIG_FETCHES, DRY_IBS_FETCH_VAL, 0x20, 0x40 },
	{ DRY_IBS_OP_CTL, DRY_IBS_OP_CTL2, RIG_OPS, DRY_IBS_OP_VAL, 0x4, 0x2 },
};

/* Arms the engine, and says whether its first tag gives a sample. */
static bool keeps(uint32_t msr, uint64_t ctl, const struct dry_instruction *instruction)
{
	const unsigned int sampled = rig.sampled, interrupts = mock.interrupts;

	rig_write(msr, ctl);
	rig_run_to_tag(instruction);
	rig_wait(DRY_IBS_MOST_SKID);
	ck_assert_uint_eq(mock.interrupts - interrupts, rig.sampled - sampled);
	return rig.sampled > sampled;
}

/* IBS-CTL2-04. */
TEST_EACH(dis_holds_the_count_and_the_sample, engines)
{
	const struct engine *engine = &engines[_i];
	uint64_t ctl;

	rig_start(ZEN5 | DISABLE_BIT, 0);
	rig_write(engine->ctl, engine->armed);
	rig_run(&rig_nop, 100);
	ctl = rig_read(engine->ctl);
	rig_write(engine->ctl2, DRY_IBS_CTL2_DIS);
	ck_assert(!dry_ibs_is_counting(&rig.ibs));
	rig_run(&rig_nop, 1000);
	ck_assert_uint_eq(rig_read(engine->ctl), ctl);
	rig_write(engine->ctl2, 0);
	ck_assert_uint_eq(rig_run_to_tag(&rig_nop), RIG_PERIOD + 1 - 100);

	rig_write(engine->ctl2, DRY_IBS_CTL2_DIS);
	rig_wait(DRY_IBS_MOST_SKID);
	ck_assert(rig_read(engine->ctl) & engine->valid);
	ck_assert_uint_eq(mock.interrupts, 1);
}

/* IBS-OP-11, IBS-OP-12. */
TEST_EACH(a_bad_start_is_reported_when_dis_clears, engines)
{
	const struct engine *engine = &engines[_i];
	const uint64_t count = _i ? DRY_IBS_OP_CUR_CNT : DRY_IBS_FETCH_CNT;

	rig_start(ZEN5 | DISABLE_BIT, 0);
	rig_write(engine->ctl2, DRY_IBS_CTL2_DIS);
	rig_write(engine->ctl, dry_set_bits(engine->armed, count, 2 * RIG_PERIOD));
	ck_assert_uint_eq(mock.violations, 0);
	rig_write(engine->ctl2, 0);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-12");

	rig_write(engine->ctl2, DRY_IBS_CTL2_DIS);
	rig_write(engine->ctl, engine->armed & ~DRY_IBS_OP_MAX_CNT);
	rig_write(engine->ctl2, 0);
	mock_expect(DRY_VIOLATION_UNDEFINED, "IBS-OP-11");
}

static const struct {
	unsigned int ops;
	uint64_t filter;
	bool late;
} stops[] = {
	{ RIG_PERIOD, 0, true },
	{ RIG_PERIOD - 1, 0, false },
	{ RIG_PERIOD, DRY_IBS_OP2_EXCL_BIT63_CLEAR, false },
};

/* IBS-INT-06. The op keeps the filters under which it was tagged. */
TEST_EACH(val_can_come_up_after_dis, stops)
{
	rig_start(ZEN5 | ALL_OF_CTL2, 0);
	rig_write(DRY_IBS_OP_CTL2, stops[_i].filter);
	rig_write(DRY_IBS_OP_CTL, RIG_OPS);
	rig_run(&rig_nop, stops[_i].ops);
	rig_write(DRY_IBS_OP_CTL2, DRY_IBS_CTL2_DIS);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_CTL, DRY_IBS_OP_VAL), 0);
	rig_run(&rig_nop, 1000);
	rig_wait(1000);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_CTL, DRY_IBS_OP_VAL), stops[_i].late);
	ck_assert_uint_eq(mock.interrupts, stops[_i].late);
}

/* IBS-CTL2-02, IBS-CTL2-03. Both instructions have the same privilege level. */
TEST_EACH(the_bit63_filter_goes_by_the_address, engines)
{
	const struct engine *engine = &engines[_i];
	struct dry_instruction high = rig_nop;

	high.address = high.fetch.address = KERNEL_ADDRESS;
	rig_start(ZEN5 | BIT63_FILTER, 0);
	rig_write(engine->ctl2, engine->excludes_kernel);
	ck_assert(!keeps(engine->ctl, engine->armed, &high));
	ck_assert(keeps(engine->ctl, engine->armed, &rig_nop));
	rig_write(engine->ctl2, engine->excludes_user);
	ck_assert(keeps(engine->ctl, engine->armed, &high));
	ck_assert(!keeps(engine->ctl, engine->armed, &rig_nop));
}

/* IBS-CTL2-02, IBS-FE-10. */
TEST(an_aborted_fetch_is_filtered_by_its_own_address)
{
	struct dry_instruction branch = rig_nop;

	branch.aborted_fetches = 2; /* so that one of them, and not the branch, gets the tag */
	branch.wrong_path = KERNEL_ADDRESS;
	rig_start(ZEN5 | BIT63_FILTER, 0);
	rig_write(DRY_IBS_FETCH_CTL2, DRY_IBS_FETCH2_EXCL_BIT63_SET);
	ck_assert(!keeps(DRY_IBS_FETCH_CTL, RIG_FETCHES, &branch));
	rig_write(DRY_IBS_FETCH_CTL2, DRY_IBS_FETCH2_EXCL_BIT63_CLEAR);
	ck_assert(keeps(DRY_IBS_FETCH_CTL, RIG_FETCHES, &branch));
}

/* IBS-CTL2-02. The model adds 4 to 8 cycles, so these fetches take from 2 below to 2 above. */
TEST_RANGE(the_latency_filter_keeps_fetches_that_reach_it, 1, 16)
{
	const unsigned int threshold = 128 * _i;
	struct dry_instruction slow = rig_nop;
	uint64_t least = UINT64_MAX;

	slow.fetch.latency = threshold - 6;
	rig_start(ZEN5 | FETCH_LATENCY, 0);
	rig_write(DRY_IBS_FETCH_CTL2, _i << 1);
	for (int i = 0; i < 100; i++) {
		rig_write(DRY_IBS_FETCH_LINADDR, 0);
		if (!keeps(DRY_IBS_FETCH_CTL, RIG_FETCHES, &slow))
			ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_LINADDR), 0);
		else if (rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_LAT) < least)
			least = rig_field(DRY_IBS_FETCH_CTL, DRY_IBS_FETCH_LAT);
	}
	ck_assert_uint_eq(least, threshold);
	ck_assert_uint_gt(rig.discarded, 0);
}

/* IBS-CTL2-03, IBS-CTL2-05. */
TEST(streaming_stores_are_marked_and_can_be_kept_alone)
{
	struct dry_instruction store = rig_nop;

	store.access = DRY_STORE;
	store.width = 8;
	rig_start(ZEN5 | STREAMING, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &store);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_IBS_DATA2_STRM_ST), 0);
	rig_wait(DRY_IBS_MOST_SKID);
	rig_write(DRY_IBS_OP_CTL2, DRY_IBS_OP2_STRM_ST_FILTER);
	ck_assert(!keeps(DRY_IBS_OP_CTL, RIG_OPS, &store));
	ck_assert(!keeps(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop));
	store.data.streaming = true;
	ck_assert(keeps(DRY_IBS_OP_CTL, RIG_OPS, &store));
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_IBS_DATA2_STRM_ST), 1);
}

/* IBS-CTL2-05. */
TEST_RANGE(a_load_tells_of_another_socket_only_with_the_feature, 0, 2)
{
	struct dry_instruction load = rig_nop;

	load.access = DRY_LOAD;
	load.width = 8;
	load.data = (struct dry_reference){ .level = DRY_DRAM, .remote = true };
	rig_start(_i ? ZEN5 | STREAMING : ZEN5, 0);
	for (int i = 0; i < 20; i++) {
		load.data.other_socket = i % 2;
		rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
		ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_IBS_DATA2_RMT_SOCKET),
				  _i && load.data.other_socket);
	}
}

/* IBS-CTL2-06. */
TEST(a_deadline_ends_a_held_skid_once)
{
	rig_start(ZEN5 | DISABLE_BIT, 0);
	dry_ibs_set_skid(&rig.ibs, 1000000);
	dry_ibs_hold_interrupts(&rig.ibs, true);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	dry_ibs_set_deadline(&rig.ibs, mock.clock.cycle + 500);
	rig_wait(499);
	ck_assert_uint_eq(mock.interrupts, 0);
	rig_wait(1);
	ck_assert_uint_eq(mock.interrupts, 1);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	ck_assert_uint_eq(dry_ibs_next_event(&rig.ibs), DRY_NEVER);
}
