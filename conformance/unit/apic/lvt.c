// SPDX-License-Identifier: GPL-2.0-only
#include "models/apic/lvt.h"

#include "conformance/unit/models/mock_cpu.h"

#define AS_NMI 0x400
#define MASKED 0x10000

static struct dry_lvt lvt;

static void start(void)
{
	mock_start();
	dry_lvt_init(&lvt, &mock.identity, &mock.port);
}

static uint64_t entry(void)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_lvt_read(&lvt, DRY_X2APIC_LVT_PMI, &value), DRY_ACCESS_OK);
	return value;
}

TEST(the_entry_starts_masked)
{
	start();
	ck_assert_uint_eq(entry(), MASKED);
	ck_assert(!dry_lvt_signal_pmi(&lvt));
}

TEST(a_pmi_masks_the_entry_until_it_is_written_again)
{
	start();
	for (int round = 0; round < 2; round++) {
		ck_assert_int_eq(dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI, AS_NMI), DRY_ACCESS_OK);
		ck_assert(dry_lvt_signal_pmi(&lvt));
		ck_assert_uint_eq(entry(), AS_NMI | MASKED);
		ck_assert(!dry_lvt_signal_pmi(&lvt));
	}
}

TEST(delivery_to_a_vector_is_unmodelled)
{
	start();
	dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI, 0xf0);
	ck_assert(!dry_lvt_signal_pmi(&lvt));
	mock_expect(DRY_VIOLATION_UNMODELLED, NULL);
}

TEST(other_entries_are_not_its_own)
{
	uint64_t value;

	start();
	ck_assert_int_eq(dry_lvt_read(&lvt, DRY_X2APIC_LVT_PMI - 1, &value), DRY_ACCESS_NOT_MINE);
	ck_assert_int_eq(dry_lvt_write(&lvt, DRY_X2APIC_LVT_PMI + 1, 0), DRY_ACCESS_NOT_MINE);
	ck_assert_uint_eq(entry(), MASKED);
}
