// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

#include "models/apic/lvt.h"

/* IBS-INT-05. */
TEST(the_interrupt_trails_val_and_survives_a_disable)
{
	uint64_t longest = 0;

	rig_start(ZEN2, 0);
	for (unsigned int i = 0; i < 200; i++) {
		uint64_t skid;

		rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
		rig_write(DRY_IBS_OP_CTL, 0);
		ck_assert_uint_eq(mock.interrupts, i);
		skid = dry_ibs_next_event(&rig.ibs) - mock.clock.cycle;
		longest = skid > longest ? skid : longest;
		rig_wait(DRY_IBS_MOST_SKID);
		ck_assert_uint_eq(mock.interrupts, i + 1);
	}
	ck_assert_uint_gt(longest, DRY_IBS_MOST_SKID / 2);
}

TEST(the_caller_may_lengthen_or_shorten_the_skid)
{
	rig_start(ZEN2, 0);
	dry_ibs_set_skid(&rig.ibs, 50);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	dry_ibs_hold_interrupts(&rig.ibs, true);
	rig_wait(100);
	ck_assert_uint_eq(mock.interrupts, 0);
	dry_ibs_hold_interrupts(&rig.ibs, false);
	dry_ibs_advance(&rig.ibs);
	ck_assert_uint_eq(mock.interrupts, 1);

	rig_sample(DRY_IBS_FETCH_CTL, RIG_FETCHES, &rig_nop);
	dry_ibs_hold_interrupts(&rig.ibs, true);
	dry_ibs_hasten_interrupts(&rig.ibs);
	dry_ibs_advance(&rig.ibs);
	ck_assert_uint_eq(mock.interrupts, 2);
}

/* IBS-OP-13, IBS-INT-02. */
TEST(each_engine_has_its_own_on_the_way)
{
	rig_start(ZEN2, 0);
	dry_ibs_set_skid(&rig.ibs, 50);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	rig_wait(10);
	rig_sample(DRY_IBS_FETCH_CTL, RIG_FETCHES, &rig_nop);
	rig_wait(39);
	dry_ibs_advance(&rig.ibs);
	ck_assert_uint_eq(mock.interrupts, 0);
	rig_wait(1);
	ck_assert_uint_eq(mock.interrupts, 1);
	rig_wait(10);
	ck_assert_uint_eq(mock.interrupts, 2);
}

/* IBS-INT-01, IBS-REG-04. */
TEST_RANGE(an_invalid_offset_or_a_reset_loses_it, 0, 2)
{
	rig_start(ZEN2, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	if (_i)
		dry_ibs_reset(&rig.ibs);
	else
		dry_ibs_set_control(&rig.ibs, 1);
	rig_wait(1000);
	ck_assert_uint_eq(mock.interrupts, 0);
}

/* IBS-INT-02, IBS-INT-03, IBS-INT-04. */
TEST_RANGE(an_extended_entry_resets_masked_and_stays_unmasked, 0, 4)
{
	struct dry_lvt lvt;
	uint64_t value;

	rig_start(ZEN2, 0);
	dry_lvt_init(&lvt, &(struct dry_identity){ 0 }, &mock.port);
	ck_assert_int_eq(dry_lvt_read(&lvt, 0x850 + _i, &value), DRY_ACCESS_OK);
	ck_assert_uint_eq(value, 0x10000);
	ck_assert_int_eq(dry_lvt_read(&lvt, 0x854, &value), DRY_ACCESS_NOT_MINE);

	ck_assert_int_eq(dry_lvt_write(&lvt, 0x850 + _i, 0x400), DRY_ACCESS_OK);
	for (int offset = 0; offset < 16; offset++)
		ck_assert_int_eq(dry_lvt_signal_extended(&lvt, offset), offset == _i);
	ck_assert(dry_lvt_signal_extended(&lvt, _i));

	dry_lvt_write(&lvt, 0x850 + _i, 0x200); /* an SMI */
	ck_assert(!dry_lvt_signal_extended(&lvt, _i));
	dry_lvt_write(&lvt, 0x850 + _i, 0xf9);
	ck_assert_uint_eq(mock.violations, 0);
	ck_assert(!dry_lvt_signal_extended(&lvt, _i));
	mock_expect(DRY_VIOLATION_UNMODELLED, NULL);
}
