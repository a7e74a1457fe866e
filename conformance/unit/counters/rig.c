// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

struct dry_counters counters;

static void describe_intel(bool hybrid)
{
	uint32_t *leaf = dry_identity_edit_leaf(&mock.identity, 0xa, 0);

	leaf[DRY_EAX] = hybrid ? 0x300406 : 0x300404;
	leaf[DRY_EDX] = 0x603;
	mock_set(DRY_CAP_VENDOR, DRY_VENDOR_INTEL);
	mock_set(DRY_CAP_HYBRID, hybrid);
	if (hybrid)
		*dry_identity_edit_msr(&mock.identity, DRY_PERF_CAPABILITIES) = DRY_BIT(13);
}

void rig_start(enum rig_part part, uint64_t seed)
{
	mock_start();
	if (part == INTEL_V4 || part == INTEL_V6_HYBRID) {
		describe_intel(part == INTEL_V6_HYBRID);
	} else if (part != NOT_X86) {
		mock_set(DRY_CAP_VENDOR, DRY_VENDOR_AMD);
		mock_set(DRY_CAP_CORE_AMD_EXTENSION, part != AMD_LEGACY);
		mock_set(DRY_CAP_CORE_AMD_V2, part == AMD_V2);
	}
	dry_counters_init(&counters, &mock.identity, &mock.core, &mock.port, seed);
}

void rig_write(uint32_t msr, uint64_t value)
{
	ck_assert_int_eq(dry_counters_write(&counters, msr, value), DRY_ACCESS_OK);
}

uint64_t rig_read(uint32_t msr)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_counters_read(&counters, msr, &value), DRY_ACCESS_OK);
	return value;
}
