// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR and WRMSR. */
#include <inttypes.h>

#include "models/counters/control.h"
#include "models/pebs/pebs.h"

#define PRECISE_STORE_COUNTER DRY_GLOBAL_PMC(3)
#define BASE_BITS (DRY_PEBS_BASE_ADDRESS | DRY_PEBS_BASE_ORDER)
#define INDEX_BITS                                                                \
	(DRY_PEBS_INDEX_OFFSET | DRY_PEBS_INDEX_FULL | DRY_PEBS_INDEX_INTERRUPT | \
	 DRY_PEBS_INDEX_THRESHOLD)

struct place {
	const uint64_t *value; /* NULL if it is no register of this block */
	uint64_t bits;	       /* that it takes; none if this core lacks it */
	const char *rule;
};

static struct place reload_place(const struct dry_pebs *pebs, uint32_t number)
{
	const struct dry_counters *counters = pebs->counters;
	const bool exists = number < DRY_COUNTER_NUMBERS && counters->caps.pebs >> number & 1;

	return (struct place){ pebs->reloads + (exists ? number : 0),
			       exists && pebs->caps.to_pt ? counters->counters[number].mask : 0,
			       "PEBS-PT-01" };
}

static struct place locate(const struct dry_pebs *pebs, uint32_t msr)
{
	const struct dry_pebs_caps *caps = &pebs->caps;
	const bool in_ds = caps->present && !caps->architectural;

	switch (msr) {
	case DRY_PEBS_ENABLE:
		return (struct place){ &pebs->enable, in_ds ? caps->enable_bits : 0, "PEBS-ID-01" };
	case DRY_PEBS_DATA_CFG:
		return (struct place){ &pebs->data_cfg, in_ds ? caps->data_bits : 0,
				       "PEBS-REC-04" };
	case DRY_PEBS_BASE:
		return (struct place){ &pebs->base, caps->architectural ? BASE_BITS : 0,
				       "PEBS-ARCH-01" };
	case DRY_PEBS_INDEX:
		return (struct place){ &pebs->index, caps->architectural ? INDEX_BITS : 0,
				       "PEBS-ARCH-01" };
	case DRY_LBR_CTL:
	case DRY_LBR_DEPTH:
		return (struct place){ 0 }; /* these lie among the reload registers */
	default:
		break;
	}
	/* An index that is a fixed counter's global bit lands here too, and faults. */
	if (msr - DRY_RELOAD_PMC(0) < DRY_COUNTER_NUMBERS)
		return reload_place(pebs, msr < DRY_RELOAD_PMC(DRY_GLOBAL_FIRST_FIXED)
						  ? msr - DRY_RELOAD_PMC(0)
						  : DRY_COUNTER_NUMBERS);
	if (msr - DRY_RELOAD_FIXED_CTR(0) < DRY_MAX_FIXED_COUNTERS)
		return reload_place(pebs, DRY_FIXED_COUNTER(msr - DRY_RELOAD_FIXED_CTR(0)));
	return (struct place){ 0 };
}

static enum dry_access reach(const struct dry_pebs *pebs, struct place place)
{
	if (!place.value)
		return DRY_ACCESS_NOT_MINE;
	if (place.bits)
		return DRY_ACCESS_OK;
	dry_port_report(pebs->port, DRY_VIOLATION_FAULT, place.rule,
			"this core does not have that register");
	return DRY_ACCESS_FAULT;
}

enum dry_access dry_pebs_read(const struct dry_pebs *pebs, uint32_t msr, uint64_t *value)
{
	const struct place place = locate(pebs, msr);
	const enum dry_access access = reach(pebs, place);

	if (access == DRY_ACCESS_OK)
		*value = *place.value;
	return access;
}

/* PEBS-ID-01, XREG-LAT-01. */
static void apply_enable(struct dry_pebs *pebs)
{
	struct dry_counters *counters = pebs->counters;
	uint64_t facilities = UINT64_MAX;

	if (counters->caps.core->facility_enables)
		facilities = pebs->enable >> 32;
	if (pebs->enable & DRY_PEBS_PRECISE_STORE)
		facilities |= PRECISE_STORE_COUNTER;
	dry_counters_set_precise(counters, pebs->enable & counters->caps.pebs, facilities);
	pebs->bad_buffer_reported &= !!pebs->enable;
}

enum dry_access dry_pebs_write(struct dry_pebs *pebs, uint32_t msr, uint64_t value)
{
	const struct place place = locate(pebs, msr);
	const enum dry_access access = reach(pebs, place);

	if (access != DRY_ACCESS_OK)
		return access;
	/* No source says that these two fault. */
	if (value & ~place.bits && (msr == DRY_PEBS_BASE || msr == DRY_PEBS_INDEX)) {
		dry_port_report(pebs->port, DRY_VIOLATION_UNDEFINED, place.rule,
				"bits %#" PRIx64 " are reserved", value & ~place.bits);
		value &= place.bits;
	}
	if (value & ~place.bits) {
		dry_port_report(pebs->port, DRY_VIOLATION_FAULT, place.rule,
				"bits %#" PRIx64 " are reserved on this core", value & ~place.bits);
		return DRY_ACCESS_FAULT;
	}
	*(uint64_t *)place.value = value;
	if (msr == DRY_PEBS_ENABLE)
		apply_enable(pebs);
	if (msr == DRY_PEBS_BASE)
		pebs->bad_buffer_reported = false;
	return DRY_ACCESS_OK;
}
