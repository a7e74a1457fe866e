// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/pt/scenario.h"

#define SEEDS 8
#define ATOM_LAG 256
#define BIG_CORE_LAG 1024

static const struct scenario scenarios[] = {
	{
		.about = "PT-PSB-07, PT-SIL-06: only a big core has a FUP ahead of the PGE",
		.ctl = ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN,
		.with_psb = true,
		.packets = "PSB TSX(out) PIP(a000) TSC(0) TMA(0,0) CBR(20) PSBEND EXEC(64) "
			   "PGE(1000) FUP(1000) PGD",
		.on_big_core = "PSB TSX(out) EXEC(64) FUP(ffe) PIP(a000) TSC(0) TMA(0,0) CBR(20) "
			       "PSBEND PGE(1000) FUP(1000) PGD",
	},
	{
		.about = "PT-SIL-05: out of context",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_TSC_EN,
		.with_psb = true,
		.packets = "PSB TSC(0) CBR(20) PSBEND",
	},
	{
		.about = "PT-SIL-05, PT-FLOW-08: in context, outside the filter",
		.ctl = ALL_BRANCHES | FILTER_RANGE(1),
		.with_psb = true,
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x3000 } },
		.packets = "PSB TSX(out) PIP(a000) CBR(20) PSBEND EXEC(64) PGE(3000) "
			   "FUP(3000) PGD",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);

static void expect_cadence(uint64_t period, uint64_t lag)
{
	ck_assert_uint_ge(rig.mark_count, (rig.size - lag) / period + 1);
	for (size_t k = 0; k < rig.mark_count; k++) {
		ck_assert_uint_ge(rig.marks[k].position, k * period);
		ck_assert_uint_le(rig.marks[k].position, k * period + lag);
		ck_assert_mem_eq(rig.stream + rig.marks[k].position, "\x02\x82\x02\x82", 4);
	}
	ck_assert_uint_eq(listing_count("PSB "), rig.mark_count);
}

/* PT-PSB-01, PT-SIL-01. PSBFreq 6 and 7 are longer than PacketByteCnt can count. */
TEST_RANGE(the_lag_does_not_build_up, 0, 2 * 8)
{
	const uint64_t ctl = ALL_BRANCHES | FIELD(DRY_CTL_PSB_FREQ, _i / 2);
	const bool big_core = _i % 2;

	rig_start_core(_i, big_core);
	rig_alter(DRY_CAP_PT_PSB_PERIODS, 0xff);
	for (size_t size = 3000; size < 300000; size += 3000) {
		rig_enable(ctl);
		rig_fill(size);
		rig_disable();
	}
	expect_cadence(DRY_BIT(11 + _i / 2), big_core ? BIG_CORE_LAG : ATOM_LAG);
}

/* PT-PSB-03. */
TEST_RANGE(a_saved_count_carries_the_progress, 0, SEEDS)
{
	rig_start(_i);
	for (size_t turn = 0; turn < 500; turn++) {
		uint64_t saved;

		rig_enable(ALL_BRANCHES);
		rig_jumps(turn % 7);
		rig_disable();
		saved = rig_read(DRY_RTIT_STATUS);
		ck_assert_uint_ne(rig_byte_count(), 0);

		/* Another user of the block in between, whose trace goes elsewhere. */
		rig_write(DRY_RTIT_STATUS, 0);
		rig_enable(ALL_BRANCHES | DRY_CTL_FABRIC_EN);
		rig_disable();
		rig_write(DRY_RTIT_STATUS, saved);
	}
	expect_cadence(2048, ATOM_LAG);
	ck_assert_uint_eq(listing_count("PSBEND PGE"), 0);
}

/* PT-SIL-02. */
TEST_RANGE(a_big_core_syncs_after_two_or_three_polls, 0, SEEDS)
{
	size_t long_gaps = 0;

	rig_start_core(_i, true);
	rig_enable(ALL_BRANCHES);
	rig_fill(200 * 2048);
	for (size_t k = 2; k < rig.mark_count; k++) {
		const uint64_t gap = rig.marks[k].position - rig.marks[k - 1].position;
		const uint64_t polls = gap > 2048 ? 3 : 2;

		ck_assert_uint_ge(gap, polls * 960 - 8);
		ck_assert_uint_le(gap, polls * 960 + 8);
		long_gaps += polls == 3;
	}
	/* Recordings have 14%. */
	ck_assert_uint_ge(100 * long_gaps, 12 * rig.mark_count);
	ck_assert_uint_le(100 * long_gaps, 15 * rig.mark_count);
}

/* PT-SIL-03: this enable is too short for a poll. */
TEST_RANGE(a_big_core_sends_an_owed_psb_at_the_disable, 0, SEEDS)
{
	rig_start_core(_i, true);
	rig_write(DRY_RTIT_STATUS, FIELD(DRY_STATUS_PACKET_BYTE_CNT, 2048 - 100));
	rig_enable(ALL_BRANCHES);
	rig_fill(800);
	rig_flow(DRY_FLOW_INDIRECT_JUMP, 0x2000);
	ck_assert_uint_eq(rig.mark_count, 0);
	rig_disable();
	ck_assert_str_eq(listing_from(rig_mark(DRY_MARK_SYNC)->position),
			 "PSB TSX(out) EXEC(64) FUP(2000) PIP(a000) CBR(20) PSBEND FUP(2000) PGD");
	ck_assert_uint_eq(rig_byte_count(), rig.size - 100);
}

/* PT-PSB-03. */
TEST(a_zero_count_forces_a_psb)
{
	rig_start(1);
	for (size_t turn = 1; turn <= 3; turn++) {
		rig_write(DRY_RTIT_STATUS, 0);
		rig_enable(ALL_BRANCHES);
		rig_disable();
		ck_assert_uint_eq(listing_count("PSB "), turn);
	}
}

/* PT-PSB-07, PT-PSB-08, PT-RET-03. */
TEST_RANGE(a_psb_in_mid_flow_restates_everything, 0, SEEDS)
{
	rig_start(_i);
	mock.core.vmx = DRY_VMX_GUEST;
	mock.core.vmcs = 0xc000;
	mock.core.in_transaction = true;
	rig_resume(ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN);
	rig_flow(DRY_FLOW_CALL, 0x2000);
	while (!rig.mark_count)
		rig_flow(DRY_FLOW_TAKEN, 0x2000);
	rig_flow(DRY_FLOW_RETURN, 0x1002);
	rig_disable();
	ck_assert_str_eq(listing_from(rig.marks[0].position),
			 "PSB TSX(in) EXEC(64) FUP(2000) PIP(a000,nr) VMCS(c000) "
			 "TSC(0) TMA(0,0) CBR(20) PSBEND TIP(1002) FUP(1002) PGD");
}

/* PT-PSB-04, PT-PSB-05, PT-PSB-11. */
TEST_RANGE(broadwell_syncs_at_each_enable_and_every_256_bytes, 0, SEEDS)
{
	rig_start(_i);
	rig_alter(DRY_CAP_PT_PSB_CYC, 0);
	for (size_t turn = 1; turn <= 20; turn++) {
		const size_t start = rig.size;

		rig_enable(ALL_BRANCHES | DRY_CTL_TSC_EN);
		rig_jumps(turn * 11);
		ck_assert_uint_eq(rig_byte_count(), 0);
		rig_disable();
		ck_assert_uint_eq(rig_byte_count(), 0);
		ck_assert_int_eq(strncmp(listing_from(start), "PSB ", 4), 0);
	}
	for (size_t k = 1; k < rig.mark_count; k++)
		ck_assert_uint_le(rig.marks[k].position - rig.marks[k - 1].position, 256);
}

/* PT-PSB-10. */
TEST_RANGE(pend_psb_counts_only_with_injection, 0, 2)
{
	const uint64_t inject = _i ? DRY_CTL_INJECT_PSB_PMI : 0;

	rig_start(1);
	rig_write(DRY_RTIT_STATUS, DRY_STATUS_PEND_PSB | FIELD(DRY_STATUS_PACKET_BYTE_CNT, 1));
	rig_enable(ALL_BRANCHES | inject);
	rig_disable();
	ck_assert_uint_eq(listing_count("PSB "), _i);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_PEND_PSB,
			  _i ? 0 : DRY_STATUS_PEND_PSB);
}

/* PT-PSB-09, PT-PSB-10: here the disable itself crosses the threshold. */
TEST_RANGE(a_psb_is_not_lost_to_a_disable, 0, SEEDS)
{
	rig_start(_i);
	rig_write(DRY_RTIT_STATUS, FIELD(DRY_STATUS_PACKET_BYTE_CNT, 2048 - 20));
	rig_enable(ALL_BRANCHES | DRY_CTL_INJECT_PSB_PMI);
	rig_disable();
	ck_assert_uint_eq(rig.mark_count, 0);
	ck_assert(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_PEND_PSB);
	rig_enable(ALL_BRANCHES | DRY_CTL_INJECT_PSB_PMI);
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_SYNC), 1);
}

/* PT-FLOW-13. */
TEST_RANGE(a_psb_never_parts_a_fup_from_its_tip, 0, SEEDS)
{
	const size_t events = 5000;

	rig_start_core(_i, _i % 2 == 0);
	rig_enable(ALL_BRANCHES);
	for (size_t i = 0; i < events; i++) {
		mock.core.ip = 0x2000;
		rig_flow(DRY_FLOW_INTERRUPT, 0x8000);
	}
	rig_disable();
	ck_assert_uint_gt(listing_count("PSB "), 10);
	ck_assert_uint_eq(listing_count("FUP(2000) TIP(8000)"), events);
}
