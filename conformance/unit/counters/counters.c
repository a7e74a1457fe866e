// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/counters/rig.h"

/* The clock stands still. */
static void retire(struct dry_instruction instruction)
{
	dry_counters_retire(&rig.counters, &instruction);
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
	dry_counters_advance(&rig.counters);
}

static const struct {
	const char *part;
	uint64_t select;
	uint64_t total;
} totals[] = {
	{ "skylake", COUNTING | 0x3c, 21 },
	{ "skylake", COUNTING | 0xc0, 4 },
	{ "skylake", COUNTING | 0xc4, 2 },
	{ "skylake", COUNTING | 0xc5, 1 },
	{ "skylake", DRY_EVTSEL_EN | DRY_EVTSEL_USR | 0x3c, 15 },
	{ "skylake", DRY_EVTSEL_EN | DRY_EVTSEL_OS | 0x3c, 6 },
	{ "skylake", DRY_EVTSEL_USR | DRY_EVTSEL_OS | 0x3c, 0 },
	{ "k10", COUNTING | 0x76, 21 },
	{ "zen2", COUNTING | 0xc0, 4 },
	{ "zen4", COUNTING | 0xc2, 2 },
	{ "zen4", COUNTING | 0xc3, 1 },
	{ "zen4", COUNTING | DRY_EVTSEL_AMD_GUEST_ONLY | 0xc0, 0 },
};

/* CNT-RUN-01, CNT-ID-04, AMDC-REG-01, AMDC-RUN-01. */
TEST_EACH(a_general_counter_counts_what_is_selected, totals)
{
	const bool intel = strcmp(totals[_i].part, "skylake") == 0;

	rig_start(totals[_i].part);
	rig_write(intel ? DRY_PERFEVTSEL(1) : DRY_AMD_LEGACY_CTL(1), totals[_i].select);
	ck_assert_int_eq(dry_counters_is_counting(&rig.counters), totals[_i].total != 0);
	run_program();
	ck_assert_uint_eq(rig_read(intel ? DRY_PMC(1) : DRY_AMD_LEGACY_CTR(1)), totals[_i].total);
}

/* CNT-RUN-01. */
TEST(fixed_counters_count_instructions_cycles_and_tsc_ticks)
{
	rig_start("skylake");
	rig_write(DRY_FIXED_CTR_CTRL, 0x312);
	ck_assert(!dry_counters_is_counting(&rig.counters));
	rig_write(DRY_PERF_GLOBAL_CTRL, 0x700000000);
	run_program();
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(0)), 3);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(1)), 6);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(2)), 21 * 2 / 3);
}

/* CNT-INT-01, CNT-INT-02. */
TEST_RANGE(an_overflow_sets_its_status_and_interrupts_only_if_asked, 0, MOCK_SEEDS)
{
	const bool asked = _i % 2;

	rig_start("skylake");
	rig_restart(_i);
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

/* CNT-INT-01, AMDC-INT-02. */
TEST(overflows_share_an_interrupt_that_outlives_the_enable)
{
	rig_start("zen4");
	dry_counters_set_skid(&rig.counters, 30);
	for (unsigned int n = 4; n < 6; n++) {
		rig_write(DRY_AMD_PERF_CTR(n), -(uint64_t)n);
		rig_write(DRY_AMD_PERF_CTL(n), COUNTING | DRY_EVTSEL_INT | 0xc0);
	}
	run_program();
	pass_cycles(29);
	run_program();
	rig_write(DRY_AMD_GLOBAL_CTL, 0);
	ck_assert(!dry_counters_is_counting(&rig.counters));
	ck_assert_uint_eq(mock.interrupts, 0);
	pass_cycles(1);
	ck_assert_uint_eq(mock.interrupts, 1);
	ck_assert_uint_eq(dry_counters_next_event(&rig.counters), DRY_NEVER);
	rig_write(DRY_AMD_GLOBAL_STATUS_CLR, 0x10);
	ck_assert_uint_eq(rig_read(DRY_AMD_GLOBAL_STATUS), 0x20);
}

/* CNT-INT-01: the count may end above where it began. */
TEST(a_narrow_counter_overflows_within_one_instruction)
{
	rig_start("skylake");
	rig_alter(DRY_CAP_COUNTERS_WIDTH, 4);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0x3c);
	RETIRE(.cycles = 17);
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 1);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 1);
}

#define FREEZES (DRY_DEBUGCTL_FREEZE_LBRS_ON_PMI | DRY_DEBUGCTL_FREEZE_PERFMON_ON_PMI)
#define FROZEN (DRY_GLOBAL_LBR_FROZEN | DRY_GLOBAL_COUNTERS_FROZEN)

/* CNT-FRZ-01. */
TEST_RANGE(an_interrupt_freezes_by_the_enables_or_by_the_status, 0, 2)
{
	const bool by_status = _i;

	rig_start(by_status ? "skylake" : "ivy-bridge");
	rig_write(DRY_DEBUGCTL, FREEZES | DRY_DEBUGCTL_LBR);
	rig_write(DRY_PERF_GLOBAL_CTRL, 1);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | DRY_EVTSEL_INT | 0xc0);
	rig_write(DRY_PMC(0), -1);
	rig_run(3);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x5000);
	ck_assert_uint_eq(rig.entries, 0);
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 0);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), by_status ? FROZEN | 1 : 1);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_CTRL), by_status);
	ck_assert_uint_eq(rig_read(DRY_DEBUGCTL) & DRY_DEBUGCTL_LBR, by_status);
	rig_write(DRY_PERF_GLOBAL_STATUS_RESET, by_status ? FROZEN : 1);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x6000);
	ck_assert_uint_eq(rig.entries, by_status);
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), by_status);
}

/* Counter 2 counts instructions and counter 3 branches. An overflow of counter 2 reloads both. */
static void start_reloading(void)
{
	rig_start("panther-lake/e");
	for (unsigned int n = 2; n <= 3; n++) {
		rig_write(DRY_PMC_GP_CFG_A(n), COUNTING | DRY_EVTSEL_INT | (n == 2 ? 0xc0 : 0xc4));
		rig_write(DRY_PMC_GP_CFG_B(n), DRY_GLOBAL_PMC(2));
		rig_write(DRY_PMC_GP_CFG_C(n), (uint32_t)(n == 2 ? -4 : -2));
		rig_write(DRY_PMC_GP_CTR(n), SHORT_OF(n == 2 ? 4 : 2));
	}
}

/* CNT-ACR-01. */
TEST(a_counter_that_reloads_itself_shows_no_overflow)
{
	start_reloading();
	for (unsigned int round = 0; round < 3; round++) {
		RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
		ck_assert_uint_eq(rig_read(DRY_PMC_GP_CTR(3)), SHORT_OF(1));
		rig_run(3);
		ck_assert_uint_eq(rig_read(DRY_PMC_GP_CTR(2)), SHORT_OF(4));
		ck_assert_uint_eq(rig_read(DRY_PMC_GP_CTR(3)), SHORT_OF(2));
	}
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
	ck_assert(!rig_interrupts());
}

/* CNT-ACR-01. */
TEST(a_counter_that_has_overflowed_is_not_reloaded)
{
	start_reloading();
	for (unsigned int i = 0; i < 4; i++)
		RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
	ck_assert_uint_eq(rig_read(DRY_PMC_GP_CTR(3)), 2);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), DRY_GLOBAL_PMC(3));
	ck_assert(rig_interrupts());
}

/* AMDC-REG-01. */
TEST(host_only_counts_while_svm_is_on)
{
	rig_start("zen4");
	rig_write(DRY_AMD_PERF_CTL(0), COUNTING | DRY_EVTSEL_AMD_HOST_ONLY | 0xc0);
	rig_run(1);
	mock.core.vmx = DRY_VMX_ROOT;
	rig_run(2);
	mock.core.vmx = DRY_VMX_OFF;
	rig_run(4);
	ck_assert_uint_eq(rig_read(DRY_AMD_PERF_CTR(0)), 2);
}

/* AMDC-MRG-01. */
TEST(a_merged_pair_has_64_bits_and_takes_large_increments)
{
	const uint64_t merge = DRY_EVTSEL_EN | DRY_EVTSEL_AMD_EVENT_HIGH | DRY_EVTSEL_EVENT;
	const uint64_t start = UINT64_C(0x1234) << 48 | SHORT_OF(1);

	rig_start("zen4");
	rig_write(DRY_AMD_PERF_CTR(1), 0x1234);
	rig_write(DRY_AMD_PERF_CTR(0), SHORT_OF(1));
	rig_write(DRY_AMD_PERF_CTL(1), merge);
	rig_write(DRY_AMD_PERF_CTL(0), COUNTING | 0xff03);
	rig_write(DRY_AMD_PERF_CTL(2), COUNTING | 0xff03);
	ck_assert_uint_eq(rig_read(DRY_AMD_PERF_CTR(0)), start);
	rig_run(100);
	ck_assert_uint_le(rig_read(DRY_AMD_PERF_CTR(2)), 100 * 15);
	ck_assert_uint_gt(rig_read(DRY_AMD_PERF_CTR(0)) - start, rig_read(DRY_AMD_PERF_CTR(2)));
	ck_assert_uint_eq(rig_read(DRY_AMD_PERF_CTR(0)) >> 48, 0x1235);
	ck_assert_uint_eq(rig_read(DRY_AMD_GLOBAL_STATUS), 0);
}
