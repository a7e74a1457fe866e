// SPDX-License-Identifier: GPL-2.0-only
#include "models/apic/lvt.h"

#include "conformance/unit/test.h"

#define AS_NMI 0x400
#define MASKED 0x10000

static unsigned int unmodelled;

static void count_unmodelled(void *context, const struct dry_violation *violation)
{
	(void)context;
	ck_assert_int_eq(violation->kind, DRY_VIOLATION_UNMODELLED);
	unmodelled++;
}

static const struct dry_port port = { .violation = count_unmodelled };
static struct dry_lvt lvt;

static void set_up(void)
{
	unmodelled = 0;
	dry_lvt_init(&lvt, &(struct dry_identity){ 0 }, &port);
}

TEST_FIXTURE(set_up, NULL);

static uint64_t entry(void)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_lvt_read(&lvt, DRY_X2APIC_LVT_PMI, &value), DRY_ACCESS_OK);
	return value;
}

TEST(the_entry_starts_masked)
{
	ck_assert_uint_eq(entry(), MASKED);
	ck_assert(!dry_lvt_signal_pmi(&lvt));
	ck_assert_uint_eq(unmodelled, 0);
}

TEST(a_pmi_masks_the_entry_until_it_is_written_again)
{
	for (int round = 0; round < 2; round++) {
		ck_assert_int_eq(dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI, AS_NMI), DRY_ACCESS_OK);
		ck_assert(dry_lvt_signal_pmi(&lvt));
		ck_assert_uint_eq(entry(), AS_NMI | MASKED);
		ck_assert(!dry_lvt_signal_pmi(&lvt));
	}
}

TEST(delivery_to_a_vector_is_unmodelled)
{
	dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI, 0xf0);
	ck_assert(!dry_lvt_signal_pmi(&lvt));
	ck_assert_uint_eq(unmodelled, 1);
}

TEST(other_entries_are_not_its_own)
{
	uint64_t value;

	ck_assert_int_eq(dry_lvt_read(&lvt, DRY_X2APIC_LVT_PMI - 1, &value), DRY_ACCESS_NOT_MINE);
	ck_assert_int_eq(dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI + 1, 0), DRY_ACCESS_NOT_MINE);
	ck_assert_uint_eq(entry(), MASKED);
}
