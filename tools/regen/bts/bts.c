// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/bts/bts.h"

/* BTS-ID-01, BTS-ID-02. */
static const struct capability capabilities[CAP_COUNT + 1] = {
	[CAP_BTS] = { "bts", "ds", CPUID("0x1", EDX, BIT(21)) },
	[CAP_DTES64] = { "bts.dtes64", "dtes64", CPUID("0x1", ECX, BIT(2)) },
	[CAP_DS_CPL] = { "bts.ds_cpl", "ds-cpl", CPUID("0x1", ECX, BIT(4)) },
	[CAP_UNAVAILABLE] = { "bts.unavailable", "unavailable", .msr = "0x1a0", .mask = BIT(11) },
	[CAP_BUS_LOCK_DETECT] = { "bus_lock_detect", "bus-lock", CPUID("0x7.0", ECX, BIT(24)) },
	[CAP_LINEAR_BITS] = { "linear_bits", "width", CPUID("0x80000008", EAX, BITS(15, 8)) },
	[CAP_VENDOR] = { VENDOR_CAPABILITY },
};

static const struct variant variants[] = {
	{ "no-ds", "skylake", ALTER({ CAP_BTS, 0 }) },
	{ "no-dtes64", "skylake", ALTER({ CAP_DTES64, 0 }) },
	{ "no-ds-cpl", "skylake", ALTER({ CAP_DS_CPL, 0 }) },
	{ "unavailable", "skylake", ALTER({ CAP_UNAVAILABLE, 1 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", .families = bts_register_families },
	{ "caps", .families = bts_caps_families },
	{ 0 },
};

const struct unit bts_unit = { "bts", capabilities, variants, areas };
