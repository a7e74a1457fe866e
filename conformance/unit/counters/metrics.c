// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

#define SLOTS DRY_FIXED_CTR(DRY_SLOTS_COUNTER)
#define RUNNING (DRY_GLOBAL_FIXED(DRY_SLOTS_COUNTER) | DRY_GLOBAL_METRICS)

static void start(const char *part, uint64_t more)
{
	rig_start(part);
	rig_write(DRY_FIXED_CTR_CTRL, DRY_FIXED_USR(DRY_SLOTS_COUNTER) | more);
	rig_write(DRY_PERF_GLOBAL_CTRL, RUNNING);
}

/*
 * With six slots a cycle, 102 slots, each worth 2.5 of 255. 12 retire, 10 of them in heavy
 * operations; 16 are flushed; 22 wait for a fetch; and of the other 52, 26 wait for memory.
 */
static void run_program(void)
{
	RETIRE(.cycles = 4, .ops = 2, .starts_fetch = true, .fetch.level = DRY_L2);
	RETIRE(.cycles = 5, .ops = 4, .access = DRY_LOAD);
	RETIRE(.cycles = 4, .ops = 4, .mispredicted = true, .flushed_ops = 16);
	RETIRE(.cycles = 2);
	RETIRE(.cycles = 2);
}

/* TMA-REG-01, TMA-RUN-03. */
TEST(each_byte_is_a_share_of_the_slots)
{
	start("sapphire-rapids", 0);
	run_program();
	ck_assert_uint_eq(rig_read(SLOTS), 102);
	ck_assert_uint_eq(rig_read(DRY_PERF_METRICS), 0x413728198237281e);
}

/* TMA-REG-01, TMA-RUN-03. */
TEST(ice_lake_has_four_that_always_add_up)
{
	start("ice-lake", 0);
	for (unsigned int i = 1; i < 50; i++) {
		uint64_t metrics;
		unsigned int sum = 0;

		RETIRE(.cycles = i % 7, .ops = i % 3, .starts_fetch = i % 2, .mispredicted = true,
		       .flushed_ops = i % 5);
		metrics = rig_read(DRY_PERF_METRICS);
		ck_assert_uint_eq(metrics >> 32, 0);
		for (; metrics; metrics >>= 8)
			sum += metrics & 0xff;
		ck_assert_uint_eq(sum, 255);
	}
}

/* TMA-RUN-01. */
TEST(the_metrics_need_their_own_enable)
{
	start("sapphire-rapids", 0);
	rig_write(DRY_PERF_GLOBAL_CTRL, RUNNING & ~DRY_GLOBAL_METRICS);
	run_program();
	ck_assert_uint_eq(rig_read(SLOTS), 102);
	ck_assert_uint_eq(rig_read(DRY_PERF_METRICS), 0);
}

/* TMA-RUN-01, TMA-RUN-03: 408 slots of the back end, and then 102 that retire. */
TEST(a_saved_pair_goes_on)
{
	start("sapphire-rapids", 0);
	rig_write(SLOTS, 408);
	rig_write(DRY_PERF_METRICS, 0xff000000);
	RETIRE(.cycles = 17, .ops = 102);
	ck_assert_uint_eq((uint32_t)rig_read(DRY_PERF_METRICS), 0xcc000033);
}

/* TMA-RUN-02, CNT-PMC-01. */
TEST_RANGE(rdpmc_clears_them_only_if_asked, 0, 2)
{
	uint64_t before, value = 0;

	start("lunar-lake", _i ? DRY_FIXED_METRICS_CLEAR : 0);
	run_program();
	before = rig_read(DRY_PERF_METRICS);
	ck_assert_uint_ne(before, 0);
	dry_counters_finish_rdpmc(&rig.counters, DRY_RDPMC_FIXED | DRY_SLOTS_COUNTER);
	ck_assert_int_eq(dry_counters_rdpmc(&rig.counters, DRY_RDPMC_METRICS, &value),
			 DRY_ACCESS_OK);
	ck_assert_uint_eq(value, before);
	dry_counters_finish_rdpmc(&rig.counters, DRY_RDPMC_METRICS);
	ck_assert_uint_eq(rig_read(DRY_PERF_METRICS), _i ? 0 : before);
	ck_assert_uint_eq(rig_read(SLOTS), _i ? 0 : 17 * 8);
}
