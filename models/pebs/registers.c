// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pebs/registers.h"

static const struct dry_field enable_fields[] = {
	{ "PMC", DRY_MASK(31, 0), true },
	{ "FixedCtrOrLatency", DRY_MASK(47, 32), true },
	{ "PMI_AFTER_EACH_RECORD", DRY_PEBS_PMI_AFTER_EACH, false },
	{ "PEBS_OUTPUT", DRY_PEBS_OUTPUT, false },
	{ "PS_EN", DRY_PEBS_PRECISE_STORE, false },
	{ 0 },
};

static const struct dry_field data_fields[] = {
	{ "MemoryInfo", DRY_PEBS_MEMORY, false },
	{ "GPRs", DRY_PEBS_GPRS, false },
	{ "XMMs", DRY_PEBS_XMMS, false },
	{ "LBRs", DRY_PEBS_LBRS, false },
	{ "Counters", DRY_PEBS_COUNTS, false },
	{ "Metrics", DRY_PEBS_METRICS, false },
	{ "LBREntries", DRY_PEBS_LBR_ENTRIES, false },
	{ "IncludePMC", DRY_PEBS_GENERAL_COUNTS, false },
	{ "IncludeFixedCtr", DRY_PEBS_FIXED_COUNTS, false },
	{ 0 },
};

static const struct dry_field base_fields[] = {
	{ "Size", DRY_PEBS_BASE_ORDER, false },
	{ "Address", DRY_PEBS_BASE_ADDRESS, true },
	{ 0 },
};

static const struct dry_field index_fields[] = {
	{ "Offset", DRY_PEBS_INDEX_OFFSET, true },
	{ "Full", DRY_PEBS_INDEX_FULL, false },
	{ "ThresholdEn", DRY_PEBS_INDEX_INTERRUPT, false },
	{ "Threshold", DRY_PEBS_INDEX_THRESHOLD, false },
	{ 0 },
};

/* clang-format off */
#define GENERAL(n) { "MSR_RELOAD_PMC" #n, DRY_RELOAD_PMC(n), NULL }
#define FIXED(n) { "MSR_RELOAD_FIXED_CTR" #n, DRY_RELOAD_FIXED_CTR(n), NULL }

const struct dry_register dry_pebs_registers[] = {
	{ "IA32_PEBS_ENABLE", DRY_PEBS_ENABLE, enable_fields },
	{ "MSR_PEBS_DATA_CFG", DRY_PEBS_DATA_CFG, data_fields },
	{ "IA32_PEBS_BASE", DRY_PEBS_BASE, base_fields },
	{ "IA32_PEBS_INDEX", DRY_PEBS_INDEX, index_fields },
	GENERAL(0), GENERAL(1), GENERAL(2), GENERAL(3), GENERAL(4), GENERAL(5), GENERAL(6), GENERAL(7),
	FIXED(0), FIXED(1), FIXED(2), FIXED(3),
	{ 0 },
};
/* clang-format on */
