// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

static const struct {
	enum rig_part part;
	uint32_t present;
	uint32_t absent;
} edges[] = {
	{ INTEL_V4, 0xc4, 0xc5 },
	{ INTEL_V4, 0x189, 0x18a },
	{ INTEL_V4, 0x30b, 0x30c },
	{ INTEL_V4, 0xc1, 0x4c1 },
	{ INTEL_V4, 0xc1, 0x1900 },
	{ INTEL_V4, 0x69f, 0x6a0 },
	{ INTEL_V4, 0x390, 0xc0010000 },
	{ INTEL_V6_HYBRID, 0x1925, 0x1929 },
	{ INTEL_V6_HYBRID, 0x1998, 0x199c },
	{ AMD_LEGACY, 0xc0010007, 0xc0010200 },
	{ AMD_EXTENDED, 0xc001020b, 0xc001020c },
	{ AMD_EXTENDED, 0xc0010000, 0xc0000301 },
	{ AMD_V2, 0xc0000303, 0x38f },
	{ AMD_V2, 0xc0000302, 0x680 },
};

/* CNT-ID-01, AMDC-ID-01. */
TEST_EACH(a_part_has_only_its_own_registers, edges)
{
	rig_start(edges[_i].part, 0);
	rig_write(edges[_i].present, 0);
	ck_assert_int_eq(dry_counters_write(&counters, edges[_i].absent, 0), DRY_ACCESS_NOT_MINE);
}

TEST(another_architecture_has_none_of_them)
{
	uint64_t value;

	rig_start(NOT_X86, 0);
	for (const struct dry_register *reg = dry_counters_registers; reg->name; reg++)
		ck_assert_int_eq(dry_counters_read(&counters, reg->address, &value),
				 DRY_ACCESS_NOT_MINE);
	ck_assert_int_eq(dry_counters_rdpmc(&counters, 0, &value), DRY_ACCESS_NOT_MINE);
}

static const struct {
	enum rig_part part;
	uint32_t written;
	uint64_t value;
	uint32_t read;
	uint64_t expected;
} echoes[] = {
	{ INTEL_V4, 0xc1, 0x80000001, 0xc1, 0xffff80000001 },
	{ INTEL_V4, 0xc1, 0xffffffff7fffffff, 0xc1, 0x7fffffff },
	{ INTEL_V4, 0x309, 0x123480000000, 0x309, 0x123480000000 },
	{ INTEL_V4, 0x1c9, 31, 0x1c9, 31 },
	{ INTEL_V6_HYBRID, 0x4c2, 0x123480000000, 0xc2, 0x123480000000 },
	{ INTEL_V6_HYBRID, 0x1904, 0x123480000000, 0xc2, 0x123480000000 },
	{ INTEL_V6_HYBRID, 0x1905, 0xc0, 0x187, 0xc0 },
	{ INTEL_V6_HYBRID, 0x1984, 7, 0x30a, 7 },
	{ AMD_LEGACY, 0xc0010004, UINT64_MAX, 0xc0010004, 0xffffffffffff },
	{ AMD_EXTENDED, 0xc0010003, 0x76, 0xc0010206, 0x76 },
	{ AMD_EXTENDED, 0xc0010207, 0x80000000, 0xc0010007, 0x80000000 },
	{ AMD_V2, 0xc0000303, 5, 0xc0000300, 5 },
};

/* CNT-ID-01, AMDC-ID-01, CNT-REG-04. */
TEST_EACH(a_write_shows_through_every_alias, echoes)
{
	rig_start(echoes[_i].part, 0);
	rig_write(echoes[_i].written, echoes[_i].value);
	ck_assert_uint_eq(rig_read(echoes[_i].read), echoes[_i].expected);
}

TEST(a_faulting_write_changes_nothing)
{
	rig_start(INTEL_V4, 0);
	mock_expect_fault(dry_counters_write(&counters, DRY_FIXED_CTR(0), DRY_BIT(48) + 1),
			  "CNT-GP-01");
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(0)), 0);
	mock_expect_fault(dry_counters_write(&counters, DRY_PERF_GLOBAL_STATUS, 1), "CNT-GP-02");
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
}

TEST(rdpmc_reads_the_counters_that_exist)
{
	uint64_t value = 0;

	rig_start(INTEL_V4, 0);
	rig_write(DRY_PMC(3), 11);
	rig_write(DRY_FIXED_CTR(2), 22);
	ck_assert_int_eq(dry_counters_rdpmc(&counters, 3, &value), DRY_ACCESS_OK);
	ck_assert_uint_eq(value, 11);
	ck_assert_int_eq(dry_counters_rdpmc(&counters, 0x40000002, &value), DRY_ACCESS_OK);
	ck_assert_uint_eq(value, 22);
	mock_expect_fault(dry_counters_rdpmc(&counters, 4, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&counters, 0x40000003, &value), "CNT-PMC-01");
}

/* CNT-REG-06. */
TEST(reset_leaves_only_the_general_counters_global_enables)
{
	rig_start(INTEL_V4, 0);
	rig_write(DRY_PERF_GLOBAL_CTRL, 1);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0xc0);
	rig_write(DRY_PMC(0), 9);
	dry_counters_reset(&counters);
	ck_assert(!dry_counters_is_counting(&counters));
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 0);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_CTRL), 0xf);
}
