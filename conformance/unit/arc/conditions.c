// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/arc/rig.h"

/* Each instruction adds to its own decimal digit of the total. */
static const struct {
	uint64_t times;
	struct dry_instruction instruction;
} program[] = {
	{ 1, { .cycles = 1, .starts_fetch = true } },
	{ 10, { .cycles = 4, .access = DRY_LOAD, .data.level = DRY_L2 } },
	{ 100, { .cycles = 1, .access = DRY_LOAD, .data.tlb_miss = true } },
	{ 1000, { .cycles = 2, .access = DRY_STORE, .data.level = DRY_DRAM } },
	{ 10000,
	  { .cycles = 1, .access = DRY_STORE, .starts_fetch = true, .fetch.level = DRY_L3 } },
	{ 100000,
	  { .cycles = 1,
	    .kind = DRY_FLOW_NOT_TAKEN,
	    .starts_fetch = true,
	    .fetch.tlb_miss = true } },
	{ 1000000,
	  { .cycles = 9, .kind = DRY_FLOW_TAKEN, .mispredicted = true, .flushed_ops = 7 } },
};

static const struct {
	const char *name;
	uint64_t total;
	bool arc700;
} totals[] = {
	{ "never", 0, false },	      { "crun", 9112141, false },    { "iall", 1111111, false },
	{ "ijmp", 1100000, false },   { "ijmptak", 1000000, false }, { "bpmp", 1000000, false },
	{ "bpfail", 1000000, true },  { "bpok", 100000, true },	     { "bflush", 7000000, false },
	{ "bstall", 8001030, false }, { "imemrdc", 110, false },     { "imemwrc", 11000, false },
	{ "dclm", 10, false },	      { "dcsm", 1000, false },	     { "dcm", 1010, false },
	{ "icm", 10000, false },      { "edtlb", 100, false },	     { "eitlb", 100000, false },
};

TEST_EACH(each_name_counts_its_own_event, totals)
{
	rig_start(_i);
	if (totals[_i].arc700)
		rig_make_arc700();
	rig_count(0, totals[_i].name, 0);
	for (size_t i = 0; i < DRY_COUNT(program); i++)
		dry_arc_retire_laps(&arc, &(struct dry_lap){ &program[i].instruction, 1 },
				    program[i].times);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), totals[_i].total);
}

TEST_RANGE(names_are_distinct_and_padded_and_some_fill_both_registers, 0, 4)
{
	unsigned int full = 0, counting = 0;

	rig_start(_i);
	rig_write(DRY_ARC_PCT_CONTROL, DRY_ARC_CONTROL_ENABLE);
	for (int number = 0; number < 123; number++) {
		char name[9] = "";
		uint64_t packed;

		rig_write(DRY_ARC_CC_INDEX, number);
		packed = rig_read_pair(DRY_ARC_CC_NAME0);
		for (size_t i = 0; packed; i++, packed >>= 8) {
			name[i] = (char)packed;
			ck_assert_int_ne(name[i], 0);
		}
		ck_assert_int_eq(dry_arc_condition(&arc, name), number);
		full += strlen(name) == 8;
		rig_write(DRY_ARC_PCT_CONFIG, number);
		counting += dry_arc_is_counting(&arc);
	}
	ck_assert_int_eq(dry_arc_condition(&arc, "never"), 0);
	ck_assert_uint_gt(full, 0);
	ck_assert_uint_eq(counting, 15);
}

TEST(some_names_depend_on_the_core)
{
	rig_start(0);
	ck_assert_int_eq(dry_arc_condition(&arc, "bpfail"), -1);
	ck_assert_int_eq(dry_arc_condition(&arc, "bpok"), -1);
	rig_make_arc700();
	ck_assert_int_eq(dry_arc_condition(&arc, "bpmp"), -1);
	rig_alter(DRY_CAP_ARC_MMU, 0);
	ck_assert_int_eq(dry_arc_condition(&arc, "edtlb"), -1);
	ck_assert_int_eq(dry_arc_condition(&arc, "eitlb"), -1);
}

TEST_RANGE(a_small_build_gets_cycles_and_instructions_first, 0, 20)
{
	rig_start(0);
	rig_alter(DRY_CAP_ARC_CONDITIONS, _i);
	ck_assert_int_eq(dry_arc_condition(&arc, "crun") > 0, _i > 1);
	ck_assert_int_eq(dry_arc_condition(&arc, "iall") > 0, _i > 2);
}

TEST(the_seed_moves_the_numbers)
{
	uint64_t seen = 0;

	for (uint64_t seed = 0; seed < MOCK_SEEDS; seed++) {
		rig_start(seed);
		seen |= DRY_BIT((unsigned int)dry_arc_condition(&arc, "crun") % 64);
	}
	ck_assert_uint_ne(seen & (seen - 1), 0);
}
