// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/test.h"
#include "models/clock.h"

static const uint32_t ratios[][2] = { { 20, 20 }, { 30, 20 }, { 12, 31 }, { 7, 3 } };

TEST_EACH(cycle_at_is_the_first_cycle_with_that_tsc, ratios)
{
	const struct dry_clock clock = { .core_ratio = ratios[_i][0],
					 .tsc_ratio = ratios[_i][1],
					 .base_cycle = 50,
					 .base_tsc = 900 };

	ck_assert_uint_eq(dry_clock_cycle_at(&clock, 0), 50);
	for (uint64_t tsc = 901; tsc < 1100; tsc++) {
		const uint64_t cycle = dry_clock_cycle_at(&clock, tsc);

		ck_assert_uint_ge(dry_clock_tsc_at(&clock, cycle), tsc);
		ck_assert_uint_lt(dry_clock_tsc_at(&clock, cycle - 1), tsc);
	}
}

TEST(the_tsc_carries_on_across_a_change_of_ratio)
{
	struct dry_clock clock = { .cycle = 300, .core_ratio = 30, .tsc_ratio = 20 };

	ck_assert_uint_eq(dry_clock_tsc_at(&clock, 300), 200);
	dry_clock_set_ratio(&clock, 10);
	ck_assert_uint_eq(dry_clock_tsc_at(&clock, 300), 200);
	ck_assert_uint_eq(dry_clock_tsc_at(&clock, 310), 220);
}
