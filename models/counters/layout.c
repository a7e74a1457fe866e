// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/layout.h"

#include "models/capability.h"

#define LEAF_A_EAX_GENERAL DRY_MASK(15, 8)
#define LEAF_A_EDX_FIXED DRY_MASK(4, 0)
#define LEAF_7_1_EAX_HAS_LEAF_23 DRY_BIT(8)
#define CAPABILITIES_FULL_WIDTH DRY_BIT(13)

#define TSX_FORCE_ABORT 0x10f
#define LBR_SELECT 0x1c8 /* LASTBRANCH_TOS follows */
#define LASTBRANCH_FROM_IP 0x680
#define LASTBRANCH_TO_IP 0x6c0
#define LBR_INFO 0xdc0

struct bank {
	uint32_t first;
	uint32_t stride;
	unsigned int count; /* 0 if the part lacks it */
	enum dry_counters_role role;
	unsigned int first_slot;
};

static unsigned int at_most(unsigned int limit, unsigned int value)
{
	return value < limit ? value : limit;
}

/* Leaf 0AH then gives only what all of the part's core types have in common. */
static bool may_have_more_counters(const struct dry_identity *identity)
{
	uint32_t leaf[4];

	dry_cpuid(identity, 0x7, 1, leaf);
	return dry_capability_get(identity, DRY_CAP_HYBRID) ||
	       (leaf[DRY_EAX] & LEAF_7_1_EAX_HAS_LEAF_23);
}

static struct dry_counters_caps intel_caps(const struct dry_identity *identity)
{
	const uint64_t version = dry_capability_get(identity, DRY_CAP_CORE_INTEL_VERSION);
	struct dry_counters_caps caps = { .vendor = DRY_VENDOR_INTEL };
	uint64_t capabilities = 0;
	uint32_t leaf[4];

	if (!version)
		return caps;
	dry_cpuid(identity, 0xa, 0, leaf);
	dry_identity_msr(identity, DRY_PERF_CAPABILITIES, &capabilities);
	caps.general =
		at_most(DRY_MAX_GENERAL_COUNTERS, dry_get_bits(leaf[DRY_EAX], LEAF_A_EAX_GENERAL));
	caps.full_width = capabilities & CAPABILITIES_FULL_WIDTH;
	if (version < 2)
		return caps;
	caps.global = true;
	caps.aliases = version >= 6;
	caps.fixed = at_most(DRY_MAX_FIXED_COUNTERS, dry_get_bits(leaf[DRY_EDX], LEAF_A_EDX_FIXED));
	/* From version 5, ECX is a bitmap of fixed counters, which may have gaps. */
	while (version >= 5 && caps.fixed < DRY_MAX_FIXED_COUNTERS && leaf[DRY_ECX] >> caps.fixed)
		caps.fixed++;
	if (may_have_more_counters(identity)) {
		caps.general = DRY_MAX_GENERAL_COUNTERS;
		caps.fixed = DRY_MAX_FIXED_COUNTERS;
	}
	return caps;
}

static struct dry_counters_caps amd_caps(const struct dry_identity *identity)
{
	const bool extended = dry_capability_get(identity, DRY_CAP_CORE_AMD_EXTENSION);

	return (struct dry_counters_caps){
		.vendor = DRY_VENDOR_AMD,
		.general = extended ? DRY_AMD_EXTENDED_COUNTERS : DRY_AMD_LEGACY_COUNTERS,
		.global = dry_capability_get(identity, DRY_CAP_CORE_AMD_V2),
		.aliases = extended,
	};
}

struct dry_counters_caps dry_counters_caps_of(const struct dry_identity *identity)
{
	switch (dry_capability_get(identity, DRY_CAP_VENDOR)) {
	case DRY_VENDOR_INTEL:
		return intel_caps(identity);
	case DRY_VENDOR_AMD:
		return amd_caps(identity);
	default:
		return (struct dry_counters_caps){ 0 };
	}
}

static struct dry_counters_place search(const struct bank *banks, size_t count, uint32_t msr)
{
	for (const struct bank *bank = banks; bank < banks + count; bank++) {
		const uint32_t offset = msr - bank->first;

		if (offset < bank->count * bank->stride && offset % bank->stride == 0)
			return (struct dry_counters_place){
				bank->role, bank->first_slot + offset / bank->stride
			};
	}
	return (struct dry_counters_place){ DRY_ROLE_ABSENT, 0 };
}

static struct dry_counters_place locate_intel(const struct dry_counters_caps *caps, uint32_t msr)
{
	const unsigned int aliased_general = caps->aliases ? caps->general : 0;
	const unsigned int aliased_fixed = caps->aliases ? caps->fixed : 0;
	const struct bank banks[] = {
		{ DRY_PERF_GLOBAL_CTRL, 1, caps->global, DRY_ROLE_GLOBAL_CTRL, 0 },
		{ DRY_PERF_GLOBAL_STATUS, 1, caps->global, DRY_ROLE_STATUS, 0 },
		{ DRY_PERF_GLOBAL_STATUS_RESET, 1, caps->global, DRY_ROLE_STATUS_CLEAR, 0 },
		{ DRY_FIXED_CTR_CTRL, 1, caps->global, DRY_ROLE_FIXED_CTRL, 0 },
		{ DRY_PMC(0), 1, caps->general, DRY_ROLE_COUNT_SIGNED, 0 },
		{ DRY_A_PMC(0), 1, caps->full_width ? caps->general : 0, DRY_ROLE_COUNT_STRICT, 0 },
		{ DRY_PERFEVTSEL(0), 1, caps->general, DRY_ROLE_SELECT, 0 },
		{ DRY_FIXED_CTR(0), 1, caps->fixed, DRY_ROLE_COUNT_STRICT, DRY_FIXED_SLOT(0) },
		{ DRY_PMC_GP_CTR(0), 4, aliased_general, DRY_ROLE_COUNT_STRICT, 0 },
		{ DRY_PMC_GP_CFG_A(0), 4, aliased_general, DRY_ROLE_SELECT, 0 },
		{ DRY_PMC_FX_CTR(0), 4, aliased_fixed, DRY_ROLE_COUNT_STRICT, DRY_FIXED_SLOT(0) },
		{ LASTBRANCH_FROM_IP, 1, DRY_LBR_DEPTH, DRY_ROLE_HELD, 0 },
		{ LASTBRANCH_TO_IP, 1, DRY_LBR_DEPTH, DRY_ROLE_HELD, DRY_LBR_DEPTH },
		{ LBR_INFO, 1, DRY_LBR_DEPTH, DRY_ROLE_HELD, 2 * DRY_LBR_DEPTH },
		{ LBR_SELECT, 1, 2, DRY_ROLE_HELD, 3 * DRY_LBR_DEPTH },
		{ TSX_FORCE_ABORT, 1, 1, DRY_ROLE_HELD, 3 * DRY_LBR_DEPTH + 2 },
	};

	return search(banks, DRY_COUNT(banks), msr);
}

static struct dry_counters_place locate_amd(const struct dry_counters_caps *caps, uint32_t msr)
{
	const unsigned int extended = caps->aliases ? caps->general : 0;
	const struct bank banks[] = {
		{ DRY_AMD_PERF_CTL(0), 2, extended, DRY_ROLE_SELECT, 0 },
		{ DRY_AMD_PERF_CTR(0), 2, extended, DRY_ROLE_COUNT, 0 },
		{ DRY_AMD_LEGACY_CTL(0), 1, DRY_AMD_LEGACY_COUNTERS, DRY_ROLE_SELECT, 0 },
		{ DRY_AMD_LEGACY_CTR(0), 1, DRY_AMD_LEGACY_COUNTERS, DRY_ROLE_COUNT, 0 },
		{ DRY_AMD_GLOBAL_STATUS, 1, caps->global, DRY_ROLE_STATUS, 0 },
		{ DRY_AMD_GLOBAL_CTL, 1, caps->global, DRY_ROLE_GLOBAL_CTRL, 0 },
		{ DRY_AMD_GLOBAL_STATUS_CLR, 1, caps->global, DRY_ROLE_STATUS_CLEAR, 0 },
		{ DRY_AMD_GLOBAL_STATUS_SET, 1, caps->global, DRY_ROLE_STATUS_SET, 0 },
	};

	return search(banks, DRY_COUNT(banks), msr);
}

struct dry_counters_place dry_counters_locate(const struct dry_counters_caps *caps, uint32_t msr)
{
	if (caps->vendor == DRY_VENDOR_INTEL)
		return locate_intel(caps, msr);
	if (caps->vendor == DRY_VENDOR_AMD)
		return locate_amd(caps, msr);
	return (struct dry_counters_place){ DRY_ROLE_ABSENT, 0 };
}
