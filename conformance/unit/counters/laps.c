// SPDX-License-Identifier: GPL-2.0-only
/* Laps that are retired at once count what they would one instruction at a time. */
#include "conformance/unit/counters/rig.h"

#define PERIOD 1000

static const struct dry_instruction instructions[] = {
	{ .address = 0x10, .cycles = 1, .ops = 1, .access = DRY_LOAD },
	{ .address = 0x14, .cycles = 4, .ops = 3, .starts_fetch = true },
	{ .address = 0x18, .cycles = 2, .ops = 1, .kind = DRY_FLOW_TAKEN },
};
static const struct dry_lap lap = { instructions, DRY_COUNT(instructions) };

static void step_laps(uint64_t times)
{
	while (times--)
		for (unsigned int i = 0; i < lap.count; i++)
			dry_counters_retire(&rig.counters, &instructions[i]);
}

static void start(uint64_t select)
{
	rig_start("sapphire-rapids");
	rig_write(DRY_PERFEVTSEL(0), COUNTING | select);
	rig_write(DRY_PMC(0), -PERIOD);
	rig_write(DRY_FIXED_CTR_CTRL, 0x3333);
	rig_write(DRY_PERF_GLOBAL_CTRL, DRY_GLOBAL_METRICS | 0xf00000001);
}

static const struct {
	uint64_t select, headroom;
} events[] = {
	{ 0x3c, (PERIOD - 1) / 7 },   { 0xc0, (PERIOD - 1) / 3 },
	{ 0xc4, PERIOD - 1 },	      { 0x01a4, (PERIOD - 1) / 42 },
	{ 0x013c, (PERIOD - 1) / 5 }, { 0x018000c0, (PERIOD - 1) / 4 },
};

/* CNT-RUN-01, CNT-RUN-02, TMA-RUN-01. */
TEST_EACH(the_headroom_ends_short_of_an_overflow, events)
{
	static const uint32_t compared[] = { DRY_PMC(0),       DRY_FIXED_CTR(0), DRY_FIXED_CTR(1),
					     DRY_FIXED_CTR(2), DRY_FIXED_CTR(3), DRY_PERF_METRICS };
	const uint64_t times = events[_i].headroom;
	uint64_t stepped[DRY_COUNT(compared)];

	start(events[_i].select);
	step_laps(times);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
	for (size_t i = 0; i < DRY_COUNT(compared); i++)
		stepped[i] = rig_read(compared[i]);

	start(events[_i].select);
	ck_assert_uint_eq(dry_counters_headroom(&rig.counters, &lap), times);
	dry_counters_retire_laps(&rig.counters, &lap, times);
	for (size_t i = 0; i < DRY_COUNT(compared); i++)
		ck_assert_uint_eq(rig_read(compared[i]), stepped[i]);
}

/* CNT-RUN-02. */
TEST(edge_detection_allows_no_laps)
{
	start(0x010000c0 | DRY_EVTSEL_EDGE);
	ck_assert_uint_eq(dry_counters_headroom(&rig.counters, &lap), 0);
}

/* PEBS-ARM-01. */
TEST(a_record_that_is_due_allows_no_laps)
{
	start(0xc4);
	rig_write(DRY_PEBS_ENABLE, 1);
	step_laps(PERIOD);
	ck_assert_uint_eq(dry_counters_headroom(&rig.counters, &lap), 0);
	rig_write(DRY_PEBS_ENABLE, 0);
	ck_assert_uint_gt(dry_counters_headroom(&rig.counters, &lap), 0);
}
