// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/test.h"
#include "models/identity.h"

static uint32_t ebx_of(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf)
{
	uint32_t value[4] = { 1, 1, 1, 1 };

	dry_cpuid(identity, leaf, subleaf, value);
	return value[DRY_EBX];
}

TEST(only_some_leaves_have_subleaves)
{
	struct dry_identity identity = { 0 };

	dry_identity_edit_leaf(&identity, 0x14, 0)[DRY_EBX] = 5;
	dry_identity_edit_leaf(&identity, 0x14, 1)[DRY_EBX] = 6;
	dry_identity_edit_leaf(&identity, 0x15, 0)[DRY_EBX] = 7;
	ck_assert_uint_eq(ebx_of(&identity, 0x14, 0), 5);
	ck_assert_uint_eq(ebx_of(&identity, 0x14, 1), 6);
	ck_assert_uint_eq(ebx_of(&identity, 0x14, 2), 0);
	ck_assert_uint_eq(ebx_of(&identity, 0x15, 9), 7);
	ck_assert_uint_eq(ebx_of(&identity, 0x16, 0), 0);
}

TEST(an_absent_msr_is_not_a_zero)
{
	struct dry_identity identity = { 0 };
	uint64_t value = 1;

	ck_assert(!dry_identity_msr(&identity, DRY_MSR_VMX_MISC, &value));
	ck_assert_ptr_nonnull(dry_identity_edit_msr(&identity, DRY_MSR_VMX_MISC));
	ck_assert(dry_identity_msr(&identity, DRY_MSR_VMX_MISC, &value));
	ck_assert_uint_eq(value, 0);
}

TEST(a_full_identity_takes_edits_but_no_more_entries)
{
	struct dry_identity identity = { 0 };

	for (uint32_t i = 0; i < DRY_MAX_LEAVES; i++)
		ck_assert_ptr_nonnull(dry_identity_edit_leaf(&identity, i, 0));
	for (uint32_t i = 0; i < DRY_MAX_CONSTANT_MSRS; i++)
		ck_assert_ptr_nonnull(dry_identity_edit_msr(&identity, i));
	ck_assert_ptr_null(dry_identity_edit_leaf(&identity, DRY_MAX_LEAVES, 0));
	ck_assert_ptr_null(dry_identity_edit_msr(&identity, DRY_MAX_CONSTANT_MSRS));
	ck_assert_ptr_nonnull(dry_identity_edit_leaf(&identity, DRY_MAX_LEAVES - 1, 0));
	ck_assert_ptr_nonnull(dry_identity_edit_msr(&identity, DRY_MAX_CONSTANT_MSRS - 1));
}
