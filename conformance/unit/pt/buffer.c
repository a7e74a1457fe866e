// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/pt/scenario.h"

#define SEEDS 8

static void overflow(uint64_t ctl)
{
	rig_resume(ctl);
	rig_flow(DRY_FLOW_CALL, 0x1100);
	dry_pt_stall_output(&rig.pt, 1000);
	rig_jumps(400);
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_OVERFLOW), 1);
	ck_assert_uint_eq(rig.size, 0);
}

static const char *after_overflow(void)
{
	return listing_from(rig_mark(DRY_MARK_OVERFLOW)->position);
}

/* PT-OUT-02. */
TEST_RANGE(at_most_64_bytes_linger, 0, SEEDS)
{
	uint64_t most = 0;

	rig_start(_i);
	rig_enable(ALL_BRANCHES);
	for (unsigned int i = 0; i < 500; i++) {
		rig_jumps(1);
		if (rig_byte_count() - rig.size > most)
			most = rig_byte_count() - rig.size;
	}
	ck_assert_uint_gt(most, 0);
	ck_assert_uint_le(most, 64);
	rig_disable();
	ck_assert_uint_eq(rig.size, rig_byte_count());
}

TEST_RANGE(a_short_stall_loses_nothing, 0, SEEDS)
{
	rig_start(_i);
	rig_resume(ALL_BRANCHES);
	dry_pt_stall_output(&rig.pt, 1000);
	dry_pt_stall_output(&rig.pt, 10);
	rig_jumps(150);
	rig_wait(999);
	ck_assert_uint_eq(rig.size, 0);
	rig_wait(1);
	ck_assert_uint_eq(listing_count("TIP"), 150);
	ck_assert_uint_eq(rig.mark_count, 0);
}

/* PT-OVF-01 to PT-OVF-03, PT-PSB-06. */
TEST_RANGE(tracing_resumes_at_a_fup, 0, SEEDS)
{
	rig_start(_i);
	overflow(ALL_BRANCHES);
	rig_flow(DRY_FLOW_CALL, 0x7f0000002000);
	rig_flow(DRY_FLOW_NOT_TAKEN, 0x7f0000002002);
	rig_wait(1000);
	ck_assert_uint_gt(rig.size, 500);
	ck_assert_uint_le(rig.size, 512);
	rig_flow(DRY_FLOW_RETURN, 0x1002);
	rig_disable();
	ck_assert_str_eq(after_overflow(), "OVF FUP(7f0000002002) TIP(1002) FUP(1002) PGD");
	ck_assert_uint_eq(rig_mark(DRY_MARK_RESUME)->position,
			  rig_mark(DRY_MARK_OVERFLOW)->position);
	ck_assert_uint_eq(rig_byte_count(), 1 + rig.size);
}

/* PT-OVF-02, PT-OVF-04. */
TEST(the_enables_run_on)
{
	rig_start(1);
	overflow(DRY_CTL_OS | DRY_CTL_BRANCH_EN);
	rig_flow(DRY_FLOW_INDIRECT_JUMP, 0x7f0000002000);
	mock.core.cpl = 3;
	rig_flow(DRY_FLOW_FAR, 0x5000);
	rig_wait(1000);
	mock.core.cpl = 0;
	rig_flow(DRY_FLOW_FAR, 0x7f0000002002);
	rig_disable();
	ck_assert_str_eq(after_overflow(), "OVF EXEC(64) PGE(7f0000002002) FUP(7f0000002002) PGD");
}

/* PT-OVF-01, PT-OVF-04. */
TEST(mtc_is_dropped_and_cycles_are_not)
{
	rig_start(1);
	overflow(ALL_BRANCHES | DRY_CTL_CYC_EN | DRY_CTL_MTC_EN);
	rig_flow(DRY_FLOW_JUMP, 0x2000);
	rig_wait(1100);
	rig_disable();
	ck_assert_str_eq(after_overflow(),
			 "CYC(1000) OVF FUP(2000) CYC(100) MTC(11) FUP(2000) PGD");
	ck_assert_mem_eq(rig.stream + rig_mark(DRY_MARK_RESUME)->position, "\x02\xf3", 2);
}

/* PT-OVF-04, PT-DIS-05. */
TEST_RANGE(a_trace_stop_waits_for_the_ovf, 0, 2)
{
	rig_start(1);
	rig_write(DRY_RTIT_ADDR_A(0), 0x3000);
	rig_write(DRY_RTIT_ADDR_B(0), 0x3fff);
	overflow(ALL_BRANCHES | STOP_RANGE(0));
	rig_flow(DRY_FLOW_JUMP, 0x3000);
	ck_assert(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_STOPPED);
	rig_wait(_i ? 1000 : 0);
	rig_disable();
	ck_assert_str_eq(after_overflow(), "OVF STOP");
}

/* PT-FLOW-02. */
TEST(a_disable_flushes_through_a_stall)
{
	rig_start(1);
	rig_resume(ALL_BRANCHES);
	dry_pt_stall_output(&rig.pt, DRY_NEVER);
	rig_jumps(166);
	rig_disable();
	ck_assert_uint_eq(listing_count("TIP"), 166);
	ck_assert_uint_eq(listing_count("PGD"), 1);

	rig_start(1);
	overflow(ALL_BRANCHES);
	rig_disable();
	ck_assert_str_eq(after_overflow(), "OVF");
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_RESUME), 1);
}

/* The loop moves the PSB threshold across the end of the internal buffer. */
TEST_RANGE(a_psb_that_does_not_fit_comes_after_the_ovf, 0, 2)
{
	for (uint64_t count = 1500; count < 1800; count++) {
		rig_start(_i);
		rig_write(DRY_RTIT_STATUS, FIELD(DRY_STATUS_PACKET_BYTE_CNT, count));
		rig_enable(ALL_BRANCHES);
		dry_pt_stall_output(&rig.pt, 10);
		rig_jumps(400);
		rig_wait(10);
		rig_jumps(100);
		rig_disable();
		ck_assert_uint_eq(listing_count("PSB "), 1);
		ck_assert_uint_eq(listing_count("PSBEND"), 1);
		ck_assert_uint_eq(rig_count_marks(DRY_MARK_SYNC), 1);
		ck_assert_int_eq(
			strncmp(listing_from(rig_mark(DRY_MARK_SYNC)->position), "PSB ", 4), 0);
	}
}
