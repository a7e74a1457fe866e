// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR, WRMSR and RDPMC. */
#include "models/counters/counters.h"

#define RDPMC_FIXED DRY_BIT(30)

enum dry_access dry_counters_read(const struct dry_counters *counters, uint32_t msr,
				  uint64_t *value)
{
	const struct dry_counters_place place = dry_counters_locate(&counters->caps, msr);

	switch (place.role) {
	case DRY_ROLE_ABSENT:
		return DRY_ACCESS_NOT_MINE;
	case DRY_ROLE_COUNT:
	case DRY_ROLE_COUNT_STRICT:
	case DRY_ROLE_COUNT_SIGNED:
		*value = counters->counts[place.slot];
		break;
	case DRY_ROLE_SELECT:
		*value = counters->selects[place.slot];
		break;
	case DRY_ROLE_FIXED_CTRL:
		*value = counters->fixed_ctrl;
		break;
	case DRY_ROLE_GLOBAL_CTRL:
		*value = counters->global_ctrl;
		break;
	case DRY_ROLE_STATUS:
		*value = counters->global_status;
		break;
	case DRY_ROLE_STATUS_CLEAR:
	case DRY_ROLE_STATUS_SET:
		*value = 0;
		break;
	case DRY_ROLE_HELD:
		*value = counters->held[place.slot];
		break;
	}
	return DRY_ACCESS_OK;
}

/* CORE-REG-01. */
static enum dry_access write_count(struct dry_counters *counters, struct dry_counters_place place,
				   uint64_t value)
{
	if (place.role == DRY_ROLE_COUNT_STRICT && value > DRY_COUNTER_MASK) {
		dry_port_report(counters->port, DRY_VIOLATION_FAULT, "CORE-GP-01",
				"bits 63:48 of a counter are reserved");
		return DRY_ACCESS_FAULT;
	}
	if (place.role == DRY_ROLE_COUNT_SIGNED)
		value = value & DRY_BIT(31) ? value | DRY_MASK(63, 32) : value & DRY_MASK(31, 0);
	counters->counts[place.slot] = value & DRY_COUNTER_MASK;
	return DRY_ACCESS_OK;
}

enum dry_access dry_counters_write(struct dry_counters *counters, uint32_t msr, uint64_t value)
{
	const struct dry_counters_place place = dry_counters_locate(&counters->caps, msr);

	switch (place.role) {
	case DRY_ROLE_ABSENT:
		return DRY_ACCESS_NOT_MINE;
	case DRY_ROLE_COUNT:
	case DRY_ROLE_COUNT_STRICT:
	case DRY_ROLE_COUNT_SIGNED:
		return write_count(counters, place, value);
	case DRY_ROLE_SELECT:
		counters->selects[place.slot] = value;
		dry_counters_check_select(counters, place.slot);
		dry_counters_decode(counters);
		break;
	case DRY_ROLE_FIXED_CTRL:
		counters->fixed_ctrl = value;
		dry_counters_check_fixed(counters);
		dry_counters_decode(counters);
		break;
	case DRY_ROLE_GLOBAL_CTRL:
		counters->global_ctrl = value;
		dry_counters_decode(counters);
		break;
	case DRY_ROLE_STATUS:
		dry_port_report(counters->port, DRY_VIOLATION_FAULT, "CORE-GP-02",
				"the global status is read-only");
		return DRY_ACCESS_FAULT;
	case DRY_ROLE_STATUS_CLEAR:
		counters->global_status &= ~value;
		break;
	case DRY_ROLE_STATUS_SET:
		counters->global_status |= value & (DRY_BIT(counters->caps.general) - 1);
		break;
	case DRY_ROLE_HELD:
		counters->held[place.slot] = value;
		break;
	}
	return DRY_ACCESS_OK;
}

enum dry_access dry_counters_rdpmc(const struct dry_counters *counters, uint32_t ecx,
				   uint64_t *value)
{
	const bool fixed = ecx & RDPMC_FIXED;
	const uint32_t n = ecx & ~RDPMC_FIXED;

	if (!counters->caps.vendor)
		return DRY_ACCESS_NOT_MINE;
	if (n >= (fixed ? counters->caps.fixed : counters->caps.general)) {
		dry_port_report(counters->port, DRY_VIOLATION_FAULT, "CORE-GP-03",
				"RDPMC with ECX=%#x names no counter of this part", ecx);
		return DRY_ACCESS_FAULT;
	}
	*value = counters->counts[fixed ? DRY_FIXED_SLOT(n) : n];
	return DRY_ACCESS_OK;
}
