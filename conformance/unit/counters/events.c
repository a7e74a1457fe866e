// SPDX-License-Identifier: GPL-2.0-only
/* What an event adds, with and without its qualifiers. */
#include "conformance/unit/counters/rig.h"

#define CMASK(n) ((uint64_t)(n) << 24)

/* Five instructions retire in cycles 1, 2, 6, 7 and 10. */
static void run_program(void)
{
	RETIRE(.access = DRY_LOAD);
	RETIRE(.access = DRY_STORE, .data.level = DRY_L3);
	RETIRE(.cycles = 4, .access = DRY_LOAD, .data = { .level = DRY_DRAM, .latency = 200 });
	RETIRE(0);
	RETIRE(.cycles = 3);
}

static const struct {
	uint64_t select, total;
} totals[] = {
	{ 0x4f2e, 2 },
	{ 0x412e, 1 },
	{ 0x81d0, 2 },
	{ 0x82d0, 1 },
	{ 0x01a4, 80 },
	{ 0x013c, 10 * 2 / 3 },
	{ 0x0400, 0 },
	{ 0xc0 | DRY_EVTSEL_INV, 5 },
	{ 0xc0 | CMASK(1), 5 },
	{ 0xc0 | CMASK(2), 0 },
	{ 0xc0 | CMASK(16) | DRY_EVTSEL_INV, 10 },
	{ 0x81d0 | CMASK(1) | DRY_EVTSEL_INV, 8 },
	{ 0xc0 | CMASK(1) | DRY_EVTSEL_EDGE, 3 },
	{ 0xc0 | CMASK(1) | DRY_EVTSEL_INV | DRY_EVTSEL_EDGE, 2 },
	{ 0x01a4 | CMASK(7), 10 },
	{ 0x01a4 | CMASK(7) | DRY_EVTSEL_EQ, 0 },
	{ 0x01a4 | CMASK(8) | DRY_EVTSEL_EQ, 10 },
	{ 0xc0 | CMASK(2) | DRY_EVTSEL_EQ | DRY_EVTSEL_INV, 5 },
};

/* CNT-ID-04, CNT-RUN-02, TMA-RUN-03. */
TEST_EACH(an_event_adds_what_its_select_says, totals)
{
	rig_start("lunar-lake");
	rig_write(DRY_PERFEVTSEL(0), COUNTING | totals[_i].select);
	run_program();
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), totals[_i].total);
}

/* XREG-LAT-01: the loads take 5 and 205 cycles. */
TEST(slow_loads_count_only_with_both_enables)
{
	static const uint64_t rounds[][3] = {
		{ 0, 3, 0 },	       { 1, 3, 0 },	      { 0x100000000, 3, 0 },
		{ 0x100000001, 4, 2 }, { 0x100000001, 5, 1 }, { 0x100000001, 205, 0 },
	};

	rig_start("skylake");
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0x01cd);
	for (size_t i = 0; i < DRY_COUNT(rounds); i++) {
		rig_write(DRY_PMC(0), 0);
		rig_write(DRY_PEBS_ENABLE, rounds[i][0]);
		rig_write(DRY_PEBS_LD_LAT, rounds[i][1]);
		run_program();
		ck_assert_uint_eq(rig_read(DRY_PMC(0)), rounds[i][2]);
	}
}

/* How many of 300 instructions counters 0 and 1 disagree on. */
static unsigned int count_disagreements(void)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < 300; i++) {
		rig_write(DRY_PMC(0), 0);
		rig_write(DRY_PMC(1), 0);
		RETIRE(0);
		count += rig_read(DRY_PMC(0)) != rig_read(DRY_PMC(1));
	}
	return count;
}

/* XREG-OCR-01. */
TEST(the_two_offcore_events_agree_if_their_filters_do)
{
	rig_start("skylake");
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0x01b7);
	rig_write(DRY_PERFEVTSEL(1), COUNTING | 0x01bb);
	rig_write(DRY_OFFCORE_RSP(0), 0x10001);
	rig_write(DRY_OFFCORE_RSP(1), 0x10002);
	ck_assert_uint_gt(count_disagreements(), 0);
	rig_write(DRY_OFFCORE_RSP(1), 0x10001);
	ck_assert_uint_eq(count_disagreements(), 0);
}

/* CNT-REG-02. */
TEST(in_tx_counts_only_in_a_transaction)
{
	rig_start("skylake");
	rig_alter(DRY_CAP_RTM, 1);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | DRY_EVTSEL_IN_TX | 0xc0);
	rig_run(2);
	mock.core.in_transaction = true;
	rig_run(3);
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 3);
}

/* CNT-RUN-04. */
TEST(an_event_on_the_wrong_counter_is_reported)
{
	rig_start("sapphire-rapids");
	rig_write(DRY_PERFEVTSEL(3), COUNTING | 0x81d0);
	rig_write(DRY_PERFEVTSEL(4), COUNTING | 0x3c);
	rig_write(DRY_PERFEVTSEL(4), COUNTING | 0x81d0);
	mock_expect(DRY_VIOLATION_UNDEFINED, "CNT-RUN-04");
}

/* CNT-BUG-01. */
TEST(too_short_a_period_is_reported)
{
	rig_start("broadwell");
	for (int period = 128; period >= 127; period--) {
		ck_assert_uint_eq(mock.violations, 0);
		rig_write(DRY_PMC(1), -period);
		rig_write(DRY_PERFEVTSEL(1), COUNTING | 0x01c0);
	}
	mock_expect(DRY_VIOLATION_UNDEFINED, "CNT-BUG-01");
}
