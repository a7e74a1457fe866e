// SPDX-License-Identifier: GPL-2.0-only
/* Which event writes a record, and what becomes of the counters. */
#include "conformance/unit/pebs/store.h"

#define PERIOD 300
#define CMASK_1 0x01000000

static const struct {
	const char *part;
	unsigned int counter, select, distance;
} distances[] = {
	{ "skylake", 1, 0x01c0, PERIOD + 1 },
	{ "ice-lake", 0, 0xc0, PERIOD + 1 },
	{ "sapphire-rapids", 0, 0xc0, PERIOD },
	{ "sapphire-rapids", 1, 0xc0, PERIOD + 1 },
	{ "sapphire-rapids", 0, 0xc0 | CMASK_1, PERIOD + 1 },
	{ "alder-lake/e", 0, 0xc0, PERIOD },
	{ "lunar-lake", 1, 0xc0, PERIOD },
	{ "ice-lake", 2, 0x3c, PERIOD },
};

/* PEBS-ARM-01, PEBS-ARM-02, PEBS-ARM-03, PEBS-ARM-04. */
TEST_EACH(a_record_comes_one_event_late_unless_distribution_is_precise, distances)
{
	const unsigned int n = distances[_i].counter;

	store_start(distances[_i].part);
	store_sample(n, distances[_i].select, PERIOD);
	for (unsigned int round = 0; round < 3; round++) {
		rig_run(distances[_i].distance - 1);
		ck_assert_uint_eq(rig.records, round);
		rig_run(1);
		ck_assert_uint_eq(rig.records, round + 1);
		ck_assert_uint_eq(rig_read(DRY_PMC(n)), SHORT_OF(PERIOD));
		ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
	}
	ck_assert(!rig_interrupts());
}

/* PEBS-ARM-03. */
TEST_RANGE(precise_distribution_needs_a_period_of_256, 255, 257)
{
	store_start("sapphire-rapids");
	store_sample(0, 0xc0, _i);
	rig_run(_i);
	ck_assert_uint_eq(rig.records, _i == 256);
}

/* PEBS-ARM-01, PEBS-ARM-06. */
TEST(an_armed_counter_shows_its_overflow_and_waits_for_its_event)
{
	store_start("haswell");
	store_sample(0, 0xc4, 1);
	RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
	rig_run(5);
	ck_assert_uint_eq(rig.records, 0);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 1);
	rig_write(DRY_PERF_GLOBAL_STATUS_RESET, 1);
	RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
	ck_assert_uint_eq(rig.records, 1);
	ck_assert_uint_eq(store_word(0x90 / 8), 0);
}

/* PEBS-ARM-02, PEBS-REC-01, PEBS-REC-02. Counter 0 waits for a branch, and 2 is not precise. */
TEST_RANGE(only_from_format_3_does_a_record_name_its_cause, 0, 2)
{
	store_start(_i ? "skylake" : "ivy-bridge");
	store_sample(0, 0xc4, 1);
	store_sample(1, 0xc0, 1);
	rig_write(DRY_PERFEVTSEL(2), COUNTING | 0xc0);
	rig_write(DRY_PMC(2), -1);
	RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
	RETIRE(0);
	ck_assert_uint_eq(rig.records, 1);
	ck_assert_uint_eq(store_word(0x90 / 8), _i ? 2 : 7);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), _i ? 5 : 4);
	ck_assert_uint_eq(rig_read(DRY_PMC(2)), 1);
}

/* PEBS-DS-01. */
TEST_RANGE(the_reset_values_of_fixed_counters_move_with_format_5, 0, 2)
{
	store_start(_i ? "granite-rapids" : "ice-lake");
	store_set(0x88, SHORT_OF(4));
	store_set(0x148, SHORT_OF(5));
	rig_write(DRY_FIXED_CTR_CTRL, DRY_FIXED_USR(1));
	rig_write(DRY_FIXED_CTR(1), SHORT_OF(1));
	rig_write(DRY_PEBS_ENABLE, DRY_GLOBAL_FIXED(1));
	rig_write(DRY_PERF_GLOBAL_CTRL, DRY_GLOBAL_FIXED(1));
	rig_run(1);
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(1)), SHORT_OF(_i ? 5 : 4));
}

/* PEBS-INT-01. */
TEST(the_interrupt_of_an_overflow_follows_the_record)
{
	store_start("skylake");
	store_sample(0, DRY_EVTSEL_INT | 0xc0, 1);
	rig_run(1);
	ck_assert(!rig_interrupts());
	rig_run(1);
	ck_assert_uint_eq(rig.records, 1);
	ck_assert(rig_interrupts());
}

/* PEBS-ARM-01. */
TEST(software_can_arm_a_counter_and_disarm_it)
{
	store_start("ice-lake");
	store_sample(0, 0xc0, PERIOD);
	rig_write(DRY_PERF_GLOBAL_STATUS_SET, 1);
	rig_run(1);
	ck_assert_uint_eq(rig.records, 1);
	rig_write(DRY_PERF_GLOBAL_STATUS_SET, 1);
	rig_write(DRY_PMC(0), -PERIOD);
	rig_run(1);
	ck_assert_uint_eq(rig.records, 1);
}
