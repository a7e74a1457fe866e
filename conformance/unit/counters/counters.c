// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

static void retire(struct dry_instruction instruction)
{
	dry_counters_retire(&counters, &instruction);
}

/* 15 cycles and 3 instructions in user mode, then 6 cycles and 1 instruction in the kernel. */
static void run_program(void)
{
	retire((struct dry_instruction){ .cpl = 3, .cycles = 1 });
	retire((struct dry_instruction){ .cpl = 3, .cycles = 1, .kind = DRY_FLOW_NOT_TAKEN });
	retire((struct dry_instruction){
		.cpl = 3, .cycles = 13, .kind = DRY_FLOW_TAKEN, .mispredicted = true });
	retire((struct dry_instruction){ .cpl = 0, .cycles = 6 });
}

static void pass_cycles(uint64_t cycles)
{
	mock.clock.cycle += cycles;
	dry_counters_advance(&counters);
}

static const struct {
	enum rig_part part;
	uint64_t select;
	uint64_t total;
} totals[] = {
	{ INTEL_V4, COUNTING | 0x3c, 21 },
	{ INTEL_V4, COUNTING | 0xc0, 4 },
	{ INTEL_V4, COUNTING | 0xc4, 2 },
	{ INTEL_V4, COUNTING | 0xc5, 1 },
	{ INTEL_V4, DRY_EVTSEL_EN | DRY_EVTSEL_USR | 0x3c, 15 },
	{ INTEL_V4, DRY_EVTSEL_EN | DRY_EVTSEL_OS | 0x3c, 6 },
	{ INTEL_V4, DRY_EVTSEL_USR | DRY_EVTSEL_OS | 0x3c, 0 },
	{ AMD_LEGACY, COUNTING | 0x76, 21 },
	{ AMD_EXTENDED, COUNTING | 0xc0, 4 },
	{ AMD_V2, COUNTING | 0xc2, 2 },
	{ AMD_V2, COUNTING | DRY_EVTSEL_AMD_HOST_ONLY | 0xc3, 1 },
};

/* CNT-RUN-01, CNT-ID-04. */
TEST_EACH(a_general_counter_counts_what_is_selected, totals)
{
	const bool intel = totals[_i].part == INTEL_V4;

	rig_start(totals[_i].part, 0);
	rig_write(intel ? DRY_PERFEVTSEL(1) : DRY_AMD_LEGACY_CTL(1), totals[_i].select);
	ck_assert_int_eq(dry_counters_is_counting(&counters), totals[_i].total != 0);
	run_program();
	ck_assert_uint_eq(rig_read(intel ? DRY_PMC(1) : DRY_AMD_LEGACY_CTR(1)), totals[_i].total);
}

/* CNT-RUN-01. */
TEST(fixed_counters_count_instructions_cycles_and_tsc_ticks)
{
	rig_start(INTEL_V4, 0);
	rig_write(DRY_FIXED_CTR_CTRL, 0x312);
	ck_assert(!dry_counters_is_counting(&counters));
	rig_write(DRY_PERF_GLOBAL_CTRL, 0x700000000);
	run_program();
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(0)), 3);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(1)), 6);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(2)), 21 * 2 / 3);
}

TEST(other_events_are_unmodelled_once_enabled)
{
	static const uint64_t events[] = { 0x76, 0x13c, 0xc0 | DRY_EVTSEL_INV };

	rig_start(INTEL_V6_HYBRID, 0);
	for (size_t i = 0; i < DRY_COUNT(events); i++) {
		rig_write(DRY_PERFEVTSEL(0), events[i]);
		rig_write(DRY_PERFEVTSEL(0), events[i] | COUNTING);
		mock_expect(DRY_VIOLATION_UNMODELLED, NULL);
	}
	rig_write(DRY_FIXED_CTR_CTRL, 0x3000);
	mock_expect(DRY_VIOLATION_UNMODELLED, NULL);
}

/* CNT-INT-01. */
TEST_RANGE(an_overflow_sets_its_status_and_interrupts_only_if_asked, 0, MOCK_SEEDS)
{
	const bool asked = _i % 2;

	rig_start(INTEL_V4, _i);
	rig_write(DRY_PERF_GLOBAL_CTRL, 0x200000004);
	rig_write(DRY_PERFEVTSEL(2), COUNTING | 0xc0);
	rig_write(DRY_PMC(2), -8);
	rig_write(DRY_FIXED_CTR_CTRL, asked ? 0xb0 : 0x30);
	rig_write(DRY_FIXED_CTR(1), DRY_BIT(48) - 22);
	run_program();
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
	run_program();
	ck_assert_uint_eq(rig_read(DRY_PMC(2)), 0);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(1)), 20);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0x200000004);
	pass_cycles(100);
	ck_assert_uint_eq(mock.interrupts, asked);
	rig_write(DRY_PERF_GLOBAL_STATUS_RESET, 4);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0x200000000);
}

TEST(overflows_share_an_interrupt_that_outlives_the_enable)
{
	rig_start(AMD_V2, 0);
	dry_counters_set_skid(&counters, 30);
	for (unsigned int n = 4; n < 6; n++) {
		rig_write(DRY_AMD_PERF_CTR(n), -(uint64_t)n);
		rig_write(DRY_AMD_PERF_CTL(n), COUNTING | DRY_EVTSEL_INT | 0xc0);
	}
	run_program();
	pass_cycles(29);
	run_program();
	rig_write(DRY_AMD_GLOBAL_CTL, 0);
	ck_assert(!dry_counters_is_counting(&counters));
	ck_assert_uint_eq(mock.interrupts, 0);
	pass_cycles(1);
	ck_assert_uint_eq(mock.interrupts, 1);
	ck_assert_uint_eq(dry_counters_next_event(&counters), DRY_NEVER);
	rig_write(DRY_AMD_GLOBAL_STATUS_CLR, 0x10);
	ck_assert_uint_eq(rig_read(DRY_AMD_GLOBAL_STATUS), 0x20);
}
