// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR and WRMSR. */
#include "models/bts/bts.h"

#define AMD_BITS (DRY_DEBUGCTL_LBR | DRY_DEBUGCTL_BTF | DRY_DEBUGCTL_BLD)
#define INTEL_BITS (AMD_BITS | DRY_MASK(15, 6))
#define FREEZE_BITS (DRY_DEBUGCTL_FREEZE_LBRS_ON_PMI | DRY_DEBUGCTL_FREEZE_PERFMON_ON_PMI)
#define STORE_BITS (DRY_DEBUGCTL_BTS | DRY_DEBUGCTL_BTINT)
#define FILTER_BITS (DRY_DEBUGCTL_BTS_OFF_OS | DRY_DEBUGCTL_BTS_OFF_USR)

static enum dry_access fault(const struct dry_bts *bts, const char *rule, const char *reason)
{
	dry_port_report(bts->port, DRY_VIOLATION_FAULT, rule, "%s", reason);
	return DRY_ACCESS_FAULT;
}

static enum dry_access reach(const struct dry_bts *bts, uint32_t msr)
{
	if (!bts->caps.vendor || (msr != DRY_DEBUGCTL && msr != DRY_DS_AREA))
		return DRY_ACCESS_NOT_MINE;
	if (msr == DRY_DS_AREA && !bts->caps.debug_store)
		return fault(bts, "BTS-ID-01", "IA32_DS_AREA needs CPUID.1:EDX[21]");
	return DRY_ACCESS_OK;
}

uint64_t dry_bts_peek(const struct dry_bts *bts, uint32_t msr)
{
	if (msr == DRY_DEBUGCTL)
		return bts->debugctl;
	return msr == DRY_DS_AREA ? bts->ds_area : 0;
}

enum dry_access dry_bts_read(struct dry_bts *bts, uint32_t msr, uint64_t *value)
{
	const enum dry_access access = reach(bts, msr);

	if (access == DRY_ACCESS_OK)
		*value = dry_bts_peek(bts, msr);
	return access;
}

static enum dry_access write_debugctl(struct dry_bts *bts, uint64_t value)
{
	const struct dry_bts_caps *caps = &bts->caps;

	if (value &
	    ~(caps->vendor == DRY_VENDOR_INTEL ? INTEL_BITS
					       : AMD_BITS | (caps->amd_freezes ? FREEZE_BITS : 0)))
		return fault(bts, "BTS-REG-03", "a reserved bit of IA32_DEBUGCTL is set");
	if ((value & DRY_DEBUGCTL_BLD) && !caps->bus_lock_detect)
		return fault(bts, "BTS-REG-05", "BLD needs CPUID.7.0:ECX[24]");
	if ((value & STORE_BITS) && !caps->debug_store)
		return fault(bts, "BTS-ID-01", "BTS and BTINT need CPUID.1:EDX[21]");
	if ((value & STORE_BITS) && caps->unavailable)
		return fault(bts, "BTS-ID-02", "IA32_MISC_ENABLE[11] says that there is no BTS");
	if ((value & FILTER_BITS) && !caps->cpl_filters)
		return fault(bts, "BTS-ID-01", "BTS_OFF_OS and BTS_OFF_USR need CPUID.1:ECX[4]");

	if (!dry_bts_is_enabled(bts)) {
		bts->threshold_signalled = false;
		bts->bad_buffer_reported = false;
	}
	/* ALBR-ID-01. */
	bts->debugctl = caps->architectural_lbr ? value & ~DRY_DEBUGCTL_LBR : value;
	return DRY_ACCESS_OK;
}

static enum dry_access write_ds_area(struct dry_bts *bts, uint64_t value)
{
	const uint64_t sign_bits = DRY_MASK(63, bts->caps.linear_bits - 1);

	if ((value & sign_bits) && (value & sign_bits) != sign_bits)
		return fault(bts, "BTS-REG-03", "IA32_DS_AREA must be canonical");
	bts->ds_area = value;
	return DRY_ACCESS_OK;
}

enum dry_access dry_bts_write(struct dry_bts *bts, uint32_t msr, uint64_t value)
{
	const enum dry_access access = reach(bts, msr);

	if (access != DRY_ACCESS_OK)
		return access;
	return msr == DRY_DEBUGCTL ? write_debugctl(bts, value) : write_ds_area(bts, value);
}
