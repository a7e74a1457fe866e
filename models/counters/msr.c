// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR, WRMSR and RDPMC. */
#include <inttypes.h>

#include "models/counters/control.h"
#include "models/counters/metrics.h"

#define PAIR_TOP DRY_MASK(63, 48)

static enum dry_access fault(const struct dry_counters *counters, const char *rule,
			     const char *reason)
{
	dry_port_report(counters->port, DRY_VIOLATION_FAULT, rule, "%s", reason);
	return DRY_ACCESS_FAULT;
}

static enum dry_access fault_as_absent(const struct dry_counters *counters)
{
	return fault(counters, counters->caps.vendor == DRY_VENDOR_AMD ? "AMDC-ID-01" : "CNT-GP-03",
		     "this core does not have that register");
}

/* CNT-REG-08. */
static uint64_t in_use(const struct dry_counters *counters)
{
	uint64_t used = (counters->in_user | counters->in_kernel) & ~DRY_GLOBAL_PMCS;

	dry_for_each_counter(number, counters->caps.present & DRY_GLOBAL_PMCS)
		if (counters->counters[number].select & DRY_EVTSEL_EVENT)
			used |= DRY_BIT(number);
	return used | (counters->interrupting | counters->precise ? DRY_INUSE_PMI : 0);
}

/* AMDC-MRG-01: the top of a pair is kept in its even half, merged or not. */
static uint64_t count_of(const struct dry_counters *counters, unsigned int number)
{
	const struct dry_counter *counter = &counters->counters[number];

	return counter->count & counter->mask;
}

enum dry_access dry_counters_read(const struct dry_counters *counters, uint32_t msr,
				  uint64_t *value)
{
	const struct dry_counters_place place = dry_counters_locate(&counters->caps, msr);
	const struct dry_counter *counter = &counters->counters[place.number];

	switch (place.role) {
	case DRY_ROLE_NONE:
		return DRY_ACCESS_NOT_MINE;
	case DRY_ROLE_ABSENT:
		return fault_as_absent(counters);
	case DRY_ROLE_COUNT:
	case DRY_ROLE_COUNT_STRICT:
	case DRY_ROLE_COUNT_SIGNED:
		*value = count_of(counters, place.number);
		break;
	case DRY_ROLE_SELECT:
		*value = counter->select;
		break;
	case DRY_ROLE_CFG_B:
		*value = counter->cfg_b;
		break;
	case DRY_ROLE_CFG_C:
		*value = counter->cfg_c;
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
	case DRY_ROLE_IN_USE:
		*value = in_use(counters);
		break;
	case DRY_ROLE_METRICS:
		*value = dry_metrics_read(counters);
		break;
	case DRY_ROLE_EXTRA:
		*value = counters->extras[place.number];
		break;
	}
	return DRY_ACCESS_OK;
}

/* CNT-GP-01, CNT-GP-02. */
static uint64_t writable_bits(const struct dry_counters *counters, struct dry_counters_place place)
{
	const struct dry_counters_caps *caps = &counters->caps;
	const bool is_fixed = place.number >= DRY_GLOBAL_FIRST_FIXED;

	switch (place.role) {
	case DRY_ROLE_COUNT:
	case DRY_ROLE_COUNT_STRICT:
		return is_fixed ? caps->fixed_mask : caps->general_mask;
	case DRY_ROLE_SELECT:
		return caps->vendor == DRY_VENDOR_AMD || place.number == DRY_CHECKPOINTED_COUNTER
			       ? caps->select_bits
			       : caps->select_bits & ~DRY_EVTSEL_IN_TXCP;
	case DRY_ROLE_CFG_B:
		return caps->cfg_b_bits;
	case DRY_ROLE_CFG_C:
		return caps->cfg_c_bits;
	case DRY_ROLE_FIXED_CTRL:
		return caps->fixed_ctrl_bits;
	case DRY_ROLE_GLOBAL_CTRL:
		return caps->present | (caps->metrics ? DRY_GLOBAL_METRICS : 0);
	case DRY_ROLE_STATUS_CLEAR:
		return caps->status_bits;
	case DRY_ROLE_STATUS_SET:
		return caps->status_bits & ~DRY_GLOBAL_CHANGED;
	case DRY_ROLE_METRICS:
		return DRY_MASK(8 * caps->metrics - 1, 0);
	case DRY_ROLE_EXTRA:
		return caps->extra_bits[place.number];
	default:
		return UINT64_MAX;
	}
}

static const char *rule_of_reserved_bits(struct dry_counters_place place)
{
	if (place.role == DRY_ROLE_EXTRA && place.number <= DRY_EXTRA_OFFCORE_1)
		return "XREG-OCR-02";
	if (place.role >= DRY_ROLE_FIXED_CTRL && place.role <= DRY_ROLE_STATUS_SET)
		return "CNT-GP-02";
	return "CNT-GP-01";
}

/* CNT-REG-04, AMDC-MRG-01. */
static void write_count(struct dry_counters *counters, struct dry_counters_place place,
			uint64_t value)
{
	struct dry_counter *counter = &counters->counters[place.number];
	const bool pairs = counters->caps.core->id == DRY_ZEN;

	if (place.role == DRY_ROLE_COUNT_SIGNED)
		value = (uint64_t)(int64_t)(int32_t)value & counters->caps.general_mask;
	counter->count = pairs ? dry_set_bits(counter->count, ~PAIR_TOP, value) : value;
	if (pairs && place.number % 2)
		counter[-1].count = dry_set_bits(counter[-1].count, PAIR_TOP, value);
	counter->is_fresh = true;
	counters->armed &= ~DRY_BIT(place.number);
}

/* PEBS-ARCH-01. */
static void write_cfg_c(struct dry_counters *counters, unsigned int number, uint64_t value)
{
	const uint64_t precise =
		dry_set_bits(counters->precise, DRY_BIT(number), !!(value & DRY_CFG_C_PEBS));

	counters->counters[number].cfg_c = value;
	if (counters->caps.pebs_in_cfg_c)
		dry_counters_set_precise(counters, precise & counters->caps.pebs, UINT64_MAX);
}

static void write_valid(struct dry_counters *counters, struct dry_counters_place place,
			uint64_t value)
{
	struct dry_counter *counter = &counters->counters[place.number];

	switch (place.role) {
	case DRY_ROLE_COUNT:
	case DRY_ROLE_COUNT_STRICT:
	case DRY_ROLE_COUNT_SIGNED:
		write_count(counters, place, value);
		break;
	case DRY_ROLE_SELECT:
		counter->select = value;
		dry_counters_decode(counters, DRY_BIT(place.number) | DRY_BIT(place.number & ~1U));
		dry_counters_check(counters, place.number);
		break;
	case DRY_ROLE_CFG_B:
		counter->cfg_b = value;
		break;
	case DRY_ROLE_CFG_C:
		write_cfg_c(counters, place.number, value);
		break;
	case DRY_ROLE_FIXED_CTRL:
		counters->fixed_ctrl = value;
		dry_counters_decode(counters, ~DRY_GLOBAL_PMCS);
		break;
	case DRY_ROLE_GLOBAL_CTRL:
		counters->global_ctrl = value;
		break;
	case DRY_ROLE_STATUS_CLEAR:
		counters->global_status &= ~value;
		break;
	case DRY_ROLE_STATUS_SET:
		counters->global_status |= value;
		counters->armed |= value & counters->precise; /* PEBS-ARM-01 */
		break;
	case DRY_ROLE_METRICS:
		dry_metrics_write(counters, value);
		break;
	case DRY_ROLE_EXTRA:
		counters->extras[place.number] = value;
		dry_counters_decode(counters, DRY_GLOBAL_PMCS);
		break;
	default:
		break;
	}
}

enum dry_access dry_counters_write(struct dry_counters *counters, uint32_t msr, uint64_t value)
{
	const struct dry_counters_place place = dry_counters_locate(&counters->caps, msr);
	uint64_t reserved;

	if (place.role == DRY_ROLE_NONE)
		return DRY_ACCESS_NOT_MINE;
	if (place.role == DRY_ROLE_ABSENT)
		return fault_as_absent(counters);
	reserved = value & ~writable_bits(counters, place);
	/* AMDC-REG-02: AMD drops what Intel refuses. */
	if (counters->caps.vendor == DRY_VENDOR_INTEL) {
		if (place.role == DRY_ROLE_STATUS || place.role == DRY_ROLE_IN_USE)
			return fault(counters, "CNT-GP-02", "the register is read-only");
		if (reserved) {
			dry_port_report(counters->port, DRY_VIOLATION_FAULT,
					rule_of_reserved_bits(place),
					"bits %#" PRIx64 " are reserved on this core", reserved);
			return DRY_ACCESS_FAULT;
		}
	}
	write_valid(counters, place, value & ~reserved);
	return DRY_ACCESS_OK;
}

/* CNT-PMC-01. */
enum dry_access dry_counters_rdpmc(const struct dry_counters *counters, uint32_t ecx,
				   uint64_t *value)
{
	const uint32_t index = ecx & DRY_RDPMC_INDEX, type = ecx - index;
	const unsigned int number = type ? DRY_FIXED_COUNTER(index) : index;

	if (!counters->caps.vendor)
		return DRY_ACCESS_NOT_MINE;
	if (ecx == DRY_RDPMC_METRICS && counters->caps.metrics) {
		*value = dry_metrics_read(counters);
	} else if ((!type || type == DRY_RDPMC_FIXED) && index < DRY_GLOBAL_FIRST_FIXED &&
		   counters->caps.present >> number & 1) {
		*value = count_of(counters, number);
	} else {
		dry_port_report(counters->port, DRY_VIOLATION_FAULT, "CNT-PMC-01",
				"RDPMC with ECX=%#x names no counter of this core", ecx);
		return DRY_ACCESS_FAULT;
	}
	return DRY_ACCESS_OK;
}

void dry_counters_finish_rdpmc(struct dry_counters *counters, uint32_t ecx)
{
	if (ecx == DRY_RDPMC_METRICS && counters->fixed_ctrl & DRY_FIXED_METRICS_CLEAR)
		dry_metrics_clear(counters);
}
