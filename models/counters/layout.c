// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/layout.h"

/* Registers of one role, at addresses that are @stride apart. */
struct bank {
	uint32_t first;
	unsigned int stride;
	unsigned int count;
	unsigned int first_number;
	enum dry_counters_role role;
	unsigned int version; /* from which it exists */
};

/* clang-format off */
#define ONE(address, role, version) { address, 1, 1, 0, DRY_ROLE_##role, version }
#define GENERAL(address, role, version) \
	{ address(0), address(1) - address(0), DRY_MAX_GENERAL_COUNTERS, 0, DRY_ROLE_##role, version }
#define FIXED(address, role, version) \
	{ address(0), address(1) - address(0), DRY_MAX_FIXED_COUNTERS, DRY_FIXED_COUNTER(0), \
	  DRY_ROLE_##role, version }
#define EXTRA(address, count, name) { address, 1, count, DRY_EXTRA_##name, DRY_ROLE_EXTRA, 1 }
/* clang-format on */

/* CNT-REG-01, CNT-REG-04, CNT-REG-05. The most used come first. */
static const struct bank intel_banks[] = {
	ONE(DRY_PERF_GLOBAL_CTRL, GLOBAL_CTRL, 2),
	ONE(DRY_PERF_GLOBAL_STATUS, STATUS, 2),
	ONE(DRY_PERF_GLOBAL_STATUS_RESET, STATUS_CLEAR, 2),
	ONE(DRY_FIXED_CTR_CTRL, FIXED_CTRL, 2),
	FIXED(DRY_FIXED_CTR, COUNT_STRICT, 2),
	GENERAL(DRY_PERFEVTSEL, SELECT, 1),
	GENERAL(DRY_A_PMC, COUNT_STRICT, 1),
	GENERAL(DRY_PMC, COUNT_SIGNED, 1),
	GENERAL(DRY_PMC_GP_CTR, COUNT_STRICT, 6),
	GENERAL(DRY_PMC_GP_CFG_A, SELECT, 6),
	GENERAL(DRY_PMC_GP_CFG_B, CFG_B, 6),
	GENERAL(DRY_PMC_GP_CFG_C, CFG_C, 6),
	FIXED(DRY_PMC_FX_CTR, COUNT_STRICT, 6),
	FIXED(DRY_PMC_FX_CFG_B, CFG_B, 6),
	FIXED(DRY_PMC_FX_CFG_C, CFG_C, 6),
	ONE(DRY_PERF_GLOBAL_STATUS_SET, STATUS_SET, 4),
	ONE(DRY_PERF_GLOBAL_INUSE, IN_USE, 4),
	ONE(DRY_PERF_METRICS, METRICS, 2),
	EXTRA(DRY_OFFCORE_RSP(0), 2, OFFCORE_0),
	EXTRA(DRY_SNOOP_RSP(0), 2, SNOOP_0),
	EXTRA(DRY_PEBS_LD_LAT, 2, LOAD_LATENCY),
	EXTRA(DRY_TSX_FORCE_ABORT, 1, FORCE_ABORT),
	{ 0 },
};

/* AMDC-ID-01, AMDC-ID-02. */
static const struct bank amd_banks[] = {
	GENERAL(DRY_AMD_PERF_CTL, SELECT, 1),
	GENERAL(DRY_AMD_PERF_CTR, COUNT, 1),
	{ DRY_AMD_LEGACY_CTL(0), 1, DRY_AMD_LEGACY_COUNTERS, 0, DRY_ROLE_SELECT, 1 },
	{ DRY_AMD_LEGACY_CTR(0), 1, DRY_AMD_LEGACY_COUNTERS, 0, DRY_ROLE_COUNT, 1 },
	ONE(DRY_AMD_GLOBAL_STATUS, STATUS, 2),
	ONE(DRY_AMD_GLOBAL_CTL, GLOBAL_CTRL, 2),
	ONE(DRY_AMD_GLOBAL_STATUS_CLR, STATUS_CLEAR, 2),
	ONE(DRY_AMD_GLOBAL_STATUS_SET, STATUS_SET, 2),
	{ 0 },
};

static bool exists(const struct dry_counters_caps *caps, const struct bank *bank,
		   unsigned int number)
{
	if (caps->version < bank->version || (bank->first == DRY_A_PMC(0) && !caps->full_width) ||
	    (bank->stride > 1 && !caps->aliases))
		return false;
	switch (bank->role) {
	case DRY_ROLE_EXTRA:
		return caps->extra_bits[number];
	case DRY_ROLE_METRICS:
		return caps->metrics;
	case DRY_ROLE_CFG_B:
		return caps->reloadable >> number & 1;
	case DRY_ROLE_CFG_C:
		return (caps->reloadable | (caps->pebs_in_cfg_c ? caps->pebs : 0)) >> number & 1;
	default:
		return bank->count == 1 || caps->present >> number & 1;
	}
}

struct dry_counters_place dry_counters_locate(const struct dry_counters_caps *caps, uint32_t msr)
{
	const struct bank *bank = caps->vendor == DRY_VENDOR_INTEL ? intel_banks : amd_banks;

	for (; caps->vendor && bank->count; bank++) {
		const uint32_t offset = msr - bank->first;
		unsigned int number;

		if (offset >= bank->count * bank->stride || offset % bank->stride)
			continue;
		number = bank->first_number + offset / bank->stride;
		if (!exists(caps, bank, number))
			return (struct dry_counters_place){ DRY_ROLE_ABSENT, number };
		return (struct dry_counters_place){ bank->role, number };
	}
	return (struct dry_counters_place){ DRY_ROLE_NONE, 0 };
}
