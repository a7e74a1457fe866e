// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/arc/rig.h"
#include "models/random.h"

TEST_RANGE(a_count_wraps_at_its_width, 0, 2)
{
	const uint64_t most = DRY_BIT(32 + 16 * _i) - 1;

	rig_start(0);
	rig_alter(DRY_CAP_ARC_SIZE, _i);
	rig_count(0, "crun", 0);
	rig_write_pair(DRY_ARC_PCT_COUNTL, UINT64_MAX);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), most);
	rig_retire(3);
	ck_assert_uint_eq(rig_read_pair(DRY_ARC_PCT_COUNTL), 2);
}

TEST_RANGE(only_arcv2_filters_by_mode, 0, 2)
{
	const bool arc700 = _i;

	rig_start(0);
	if (arc700)
		rig_make_arc700();
	rig_count(0, "crun", 0);
	rig_count(1, "crun", DRY_ARC_CONFIG_USER);
	rig_count(2, "crun", DRY_ARC_CONFIG_KERNEL);
	rig_retire(1);
	dry_arc_retire(&arc, &(struct dry_instruction){ .cpl = 0, .cycles = 10 });
	ck_assert_uint_eq(dry_arc_counter(&arc, 0)->count, 11);
	ck_assert_uint_eq(dry_arc_counter(&arc, 1)->count, arc700 ? 11 : 1);
	ck_assert_uint_eq(dry_arc_counter(&arc, 2)->count, arc700 ? 11 : 10);
}

/* Counts and limits within 200 of the wrap, on either side. */
static void program_at_random(uint64_t *random)
{
	static const char *const names[] = { "never", "crun", "iall", "bstall", "ijmp" };

	for (unsigned int n = 0; n < 8; n++) {
		rig_count(n, names[dry_random(random) % DRY_COUNT(names)], 0);
		rig_write_pair(DRY_ARC_PCT_COUNTL, dry_random(random) % 400 - 200);
		rig_write_pair(DRY_ARC_PCT_INT_CNTL, dry_random(random) % 400 - 200);
	}
	rig_write(DRY_ARC_PCT_INT_CTRL, dry_random(random) % 256);
}

TEST_RANGE(many_at_once_equal_as_many_single_calls, 0, MOCK_SEEDS)
{
	uint64_t random = _i;

	for (unsigned int round = 0; round < 20; round++) {
		const struct dry_instruction instruction = { .cycles = 1 + round };
		const uint64_t times = dry_random(&random) % 100;
		struct dry_arc bulk;
		uint64_t headroom;

		rig_start(dry_random(&random));
		rig_alter(DRY_CAP_ARC_SIZE, round % 3);
		program_at_random(&random);
		bulk = arc;
		headroom = dry_arc_headroom(&arc, &(struct dry_lap){ &instruction, 1 });
		dry_arc_retire_laps(&bulk, &(struct dry_lap){ &instruction, 1 }, times);
		for (uint64_t done = 1; done <= times; done++) {
			dry_arc_retire(&arc, &instruction);
			ck_assert_int_eq(dry_arc_peek(&arc, DRY_ARC_PCT_INT_ACT) != 0,
					 done > headroom);
		}
		for (unsigned int n = 0; n < 8; n++)
			ck_assert_uint_eq(dry_arc_counter(&bulk, n)->count,
					  dry_arc_counter(&arc, n)->count);
		ck_assert_uint_eq(dry_arc_peek(&bulk, DRY_ARC_PCT_INT_ACT),
				  rig_read(DRY_ARC_PCT_INT_ACT));
		ck_assert_uint_eq(dry_arc_next_event(&bulk), dry_arc_next_event(&arc));
	}
}
