// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/counters.h"

#define DEBUGCTL 0x1d9
#define FIXED_CTR_CTRL 0x38d
#define PERF_GLOBAL_CTRL 0x38f

static const struct dry_field global_fields[] = {
	{ "PMC", DRY_MASK(31, 0), true },
	{ "FixedCtr", DRY_MASK(47, 32), true },
	{ "TraceToPAPMI", DRY_GLOBAL_TRACE_TOPA_PMI, false },
	{ 0 },
};

const struct dry_register dry_counters_registers[] = {
	{ "IA32_DEBUGCTL", DEBUGCTL, NULL },
	{ "IA32_FIXED_CTR_CTRL", FIXED_CTR_CTRL, NULL },
	{ "IA32_PERF_GLOBAL_STATUS", DRY_PERF_GLOBAL_STATUS, global_fields },
	{ "IA32_PERF_GLOBAL_CTRL", PERF_GLOBAL_CTRL, global_fields },
	{ "IA32_PERF_GLOBAL_STATUS_RESET", DRY_PERF_GLOBAL_STATUS_RESET, global_fields },
	{ 0 },
};

struct bank {
	uint32_t first;
	uint32_t alias; /* of the first; from version 6, every fourth address */
	unsigned int count;
	uint64_t switches_on;
};

static const struct bank banks[] = {
	{ 0xc1, 0x1900, 10, 0 }, /* IA32_PMCn */
	{ 0x186, 0x1901, 10, DRY_BIT(22) }, /* IA32_PERFEVTSELn */
	{ 0x309, 0x1980, 7, 0 }, /* IA32_FIXED_CTRn */
	{ FIXED_CTR_CTRL, 0, 1, 0x3333333 },
	{ PERF_GLOBAL_CTRL, 0, 1, 0 },
	{ DEBUGCTL, 0, 1, DRY_BIT(0) | DRY_BIT(6) | DRY_BIT(7) }, /* LBR, TR, BTS */
	{ 0x10f, 0, 1, 0 }, /* TSX_FORCE_ABORT */
	{ 0x1c8, 0, 2, 0 }, /* LBR_SELECT, LASTBRANCH_TOS */
	{ 0x680, 0, 32, 0 }, /* LASTBRANCH_n_FROM_IP */
	{ 0x6c0, 0, 32, 0 }, /* LASTBRANCH_n_TO_IP */
	{ 0xdc0, 0, 32, 0 }, /* LBR_INFO_n */
};

static const struct bank *find_bank(uint32_t msr, unsigned int *slot)
{
	*slot = 0;
	for (const struct bank *bank = banks; bank < banks + DRY_COUNT(banks); bank++) {
		const bool aliased = bank->alias && msr >= bank->alias && (msr - bank->alias) % 4 == 0;
		const uint32_t index = aliased ? (msr - bank->alias) / 4 : msr - bank->first;

		if (index < bank->count) {
			*slot += index;
			return bank;
		}
		*slot += bank->count;
	}
	return NULL;
}

void dry_counters_init(struct dry_counters *counters, const struct dry_port *port)
{
	*counters = (struct dry_counters){ .port = port };
}

enum dry_access dry_counters_read(const struct dry_counters *counters, uint32_t msr,
				  uint64_t *value)
{
	unsigned int slot;

	if (msr == DRY_PERF_GLOBAL_STATUS)
		*value = counters->global_status;
	else if (find_bank(msr, &slot))
		*value = counters->held[slot];
	else
		return DRY_ACCESS_NOT_MINE;
	return DRY_ACCESS_OK;
}

enum dry_access dry_counters_write(struct dry_counters *counters, uint32_t msr, uint64_t value)
{
	const struct bank *bank;
	unsigned int slot;

	if (msr == DRY_PERF_GLOBAL_STATUS_RESET) {
		counters->global_status &= ~value;
		return DRY_ACCESS_OK;
	}
	bank = find_bank(msr, &slot);
	if (!bank)
		return DRY_ACCESS_NOT_MINE;
	if (value & bank->switches_on)
		dry_port_report(counters->port, DRY_VIOLATION_UNMODELLED, NULL,
				"MSR %#x switches on a core counter or branch recording", msr);
	counters->held[slot] = value;
	return DRY_ACCESS_OK;
}
