// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

static const struct {
	const char *part;
	uint32_t present;
	uint32_t absent;
} edges[] = {
	{ "skylake", 0xc4, 0xc5 },	    { "skylake", 0x189, 0x18a },
	{ "skylake", 0x30b, 0x30c },	    { "nehalem", 0xc1, 0x4c1 },
	{ "ivy-bridge", 0x390, 0x391 },	    { "skylake", 0xc1, 0x1900 },
	{ "alder-lake", 0xc8, 0xc9 },	    { "alder-lake/e", 0xc6, 0xc7 },
	{ "lunar-lake", 0x198c, 0x1990 },   { "lunar-lake/e", 0x1998, 0x198c },
	{ "lunar-lake/e", 0x191d, 0x1921 }, { "k10", 0xc0010007, 0xc0010200 },
	{ "zen2", 0xc001020b, 0xc001020c }, { "zen2", 0xc0010000, 0xc0000301 },
};

/* CNT-ID-01, CNT-ID-02, CNT-ID-05, CNT-REG-01, CNT-GP-03, AMDC-ID-01. */
TEST_EACH(a_part_has_only_its_own_registers, edges)
{
	rig_start(edges[_i].part);
	rig_write(edges[_i].present, 0);
	mock_expect_fault(rig_try_write(edges[_i].absent, 0),
			  edges[_i].absent >> 31 ? "AMDC-ID-01" : "CNT-GP-03");
}

TEST(another_architecture_has_none_of_them)
{
	uint64_t value;

	rig_start("arc700");
	for (const struct dry_register *reg = dry_counters_registers; reg->name; reg++)
		ck_assert_int_eq(dry_counters_read(&rig.counters, reg->address, &value),
				 DRY_ACCESS_NOT_MINE);
	ck_assert_int_eq(dry_counters_rdpmc(&rig.counters, 0, &value), DRY_ACCESS_NOT_MINE);
}

static const struct {
	const char *part;
	uint64_t written;
	uint64_t value;
	uint64_t read;
	uint64_t expected;
} echoes[] = {
	{ "skylake", 0xc1, 0x80000001, 0xc1, 0xffff80000001 },
	{ "skylake", 0xc1, 0xffffffff7fffffff, 0xc1, 0x7fffffff },
	{ "skylake", 0x309, 0x123480000000, 0x309, 0x123480000000 },
	{ "lunar-lake", 0x4c2, 0x123480000000, 0xc2, 0x123480000000 },
	{ "lunar-lake", 0x1904, 0x123480000000, 0xc2, 0x123480000000 },
	{ "lunar-lake", 0x1905, 0xc0, 0x187, 0xc0 },
	{ "lunar-lake", 0x1984, 7, 0x30a, 7 },
	{ "k10", 0xc0010004, UINT64_MAX, 0xc0010004, 0xffffffffffff },
	{ "zen2", 0xc0010003, 0x76, 0xc0010206, 0x76 },
	{ "zen2", 0xc0010207, 0x80000000, 0xc0010007, 0x80000000 },
	{ "zen4", 0xc0000303, 5, 0xc0000300, 5 },
};

/* CNT-ID-01, CNT-REG-04, CNT-REG-05, AMDC-ID-02, AMDC-REG-02. */
TEST_EACH(a_write_shows_through_every_alias, echoes)
{
	rig_start(echoes[_i].part);
	rig_write(echoes[_i].written, echoes[_i].value);
	ck_assert_uint_eq(rig_read(echoes[_i].read), echoes[_i].expected);
}

/* CNT-GP-01, CNT-GP-02. */
TEST(a_faulting_write_changes_nothing)
{
	rig_start("skylake");
	mock_expect_fault(dry_counters_write(&rig.counters, DRY_FIXED_CTR(0), DRY_BIT(48) + 1),
			  "CNT-GP-01");
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(0)), 0);
	mock_expect_fault(dry_counters_write(&rig.counters, DRY_PERF_GLOBAL_STATUS, 1),
			  "CNT-GP-02");
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
}

/* CNT-PMC-01. */
TEST(rdpmc_reads_the_counters_that_exist)
{
	uint64_t value = 0;

	rig_start("skylake");
	rig_write(DRY_PMC(3), 11);
	rig_write(DRY_FIXED_CTR(2), 22);
	ck_assert_int_eq(dry_counters_rdpmc(&rig.counters, 3, &value), DRY_ACCESS_OK);
	ck_assert_uint_eq(value, 11);
	ck_assert_int_eq(dry_counters_rdpmc(&rig.counters, 0x40000002, &value), DRY_ACCESS_OK);
	ck_assert_uint_eq(value, 22);
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 4, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 0x40000003, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 32, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 0x4000ffff, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 0x20000000, &value), "CNT-PMC-01");
	mock_expect_fault(dry_counters_rdpmc(&rig.counters, 0x80000000, &value), "CNT-PMC-01");
}

/* CNT-REG-06. */
TEST(reset_leaves_only_the_general_counters_global_enables)
{
	rig_start("skylake");
	rig_write(DRY_PERF_GLOBAL_CTRL, 1);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0xc0);
	rig_write(DRY_PMC(0), 9);
	dry_counters_reset(&rig.counters);
	ck_assert(!dry_counters_is_counting(&rig.counters));
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 0);
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_CTRL), 0xf);
}
