// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/test.h"
#include "models/bits.h"
#include "models/capability.h"

TEST_RANGE(each_has_its_own_name_and_bits, 0, DRY_CAP_COUNT)
{
	const struct dry_capability *capability = &dry_capabilities[_i];
	const uint64_t most = dry_get_bits(UINT64_MAX, capability->mask);
	struct dry_identity identity = { 0 };

	ck_assert_int_eq(dry_capability_named(capability->name), _i);
	if (capability->source == DRY_FROM_OTHERS) {
		ck_assert(!dry_capability_set(&identity, _i, 1));
		ck_assert_uint_eq(dry_capability_get(&identity, _i), 0);
		return;
	}
	ck_assert(dry_capability_set(&identity, _i, most));
	ck_assert(!dry_capability_set(&identity, _i, most + 1));
	for (int other = 0; other < DRY_CAP_COUNT; other++)
		if (dry_capabilities[other].source != DRY_FROM_OTHERS)
			ck_assert_uint_eq(dry_capability_get(&identity, other),
					  other == _i ? most : 0);
	ck_assert(dry_capability_set(&identity, _i, 0));
	ck_assert_uint_eq(dry_capability_get(&identity, _i), 0);
}

/* PT-ID-08, PT-ID-09. */
TEST(skylake_reads_as_its_cpuid_says)
{
	const struct dry_identity skylake = {
		.leaves = { { 0x14, 0, { 1, 0xf, 0x7, 0 } },
			    { 0x14, 1, { 0x02490002, 0x003f3fff, 0, 0 } } },
		.leaf_count = 2,
	};

	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_MTC), 1);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_PTWRITE), 0);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_SINGLE_RANGE), 1);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_FABRIC), 0);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_ADDRESS_RANGES), 2);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_MTC_PERIODS), 0x249);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_CYC_THRESHOLDS), 0x3fff);
	ck_assert_uint_eq(dry_capability_get(&skylake, DRY_CAP_PT_PSB_PERIODS), 0x3f);
}

TEST(an_unknown_name_finds_nothing)
{
	ck_assert_int_eq(dry_capability_named("pt."), DRY_CAP_COUNT);
}

TEST(a_full_identity_refuses_a_new_leaf)
{
	struct dry_identity identity = { .leaf_count = DRY_MAX_LEAVES };

	ck_assert(!dry_capability_set(&identity, DRY_CAP_PT, 1));
	ck_assert_uint_eq(dry_capability_get(&identity, DRY_CAP_PT), 0);
}
