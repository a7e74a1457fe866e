// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/pt/pt.h"

G_STATIC_ASSERT((int)CAP_COUNT <= (int)MAX_CAPABILITIES);

#define FEATURE(name, bit) CPUID("0x14.0", name, BIT(bit))
#define MAP(name, bits) CPUID("0x14.1", name, bits), .hex = true

/* PT-ID-01 to PT-ID-06, PT-VMX-01. */
static const struct capability capabilities[CAP_COUNT + 1] = {
	[CAP_PT] = { "pt", "pt", CPUID("0x7.0", EBX, BIT(25)) },
	[CAP_MAX_SUBLEAF] = { "pt.max_subleaf", "subleaf", CPUID("0x14.0", EAX, BITS(31, 0)) },
	[CAP_CR3_FILTER] = { "pt.cr3_filter", "cr3-filter", FEATURE(EBX, 0) },
	[CAP_PSB_CYC] = { "pt.psb_cyc", "psb-cyc", FEATURE(EBX, 1) },
	[CAP_IP_FILTER] = { "pt.ip_filter", "ip-filter", FEATURE(EBX, 2) },
	[CAP_MTC] = { "pt.mtc", "mtc", FEATURE(EBX, 3) },
	[CAP_PTWRITE] = { "pt.ptwrite", "ptwrite", FEATURE(EBX, 4) },
	[CAP_POWER_EVENTS] = { "pt.power_events", "power-events", FEATURE(EBX, 5) },
	[CAP_PRESERVE] = { "pt.psb_pmi_preserve", "preservation", FEATURE(EBX, 6) },
	[CAP_EVENT_TRACE] = { "pt.event_trace", "event-trace", FEATURE(EBX, 7) },
	[CAP_TNT_DISABLE] = { "pt.tnt_disable", "tnt-disable", FEATURE(EBX, 8) },
	[CAP_TOPA] = { "pt.topa", "topa", FEATURE(ECX, 0) },
	[CAP_TOPA_MULTI] = { "pt.topa_multi", "topa-multi", FEATURE(ECX, 1) },
	[CAP_SINGLE_RANGE] = { "pt.single_range", "single-range", FEATURE(ECX, 2) },
	[CAP_FABRIC] = { "pt.fabric", "fabric", FEATURE(ECX, 3) },
	[CAP_LIP] = { "pt.lip", "lip", FEATURE(ECX, 31) },
	[CAP_RANGES] = { "pt.address_ranges", "ranges", CPUID("0x14.1", EAX, BITS(2, 0)) },
	[CAP_MTC_PERIODS] = { "pt.mtc_periods", "map", MAP(EAX, BITS(31, 16)) },
	[CAP_CYC_THRESHOLDS] = { "pt.cyc_thresholds", "map", MAP(EBX, BITS(15, 0)) },
	[CAP_PSB_PERIODS] = { "pt.psb_periods", "map", MAP(EBX, BITS(31, 16)) },
	[CAP_IN_VMX] = { "pt.in_vmx", "pt-in-vmx", .msr = "0x485", .mask = BIT(14) },
	[CAP_BDM106] = { "pt.BDM106", "bdm106", ERRATUM("BDM106") },
	[CAP_PHYSICAL_BITS] = { "physical_bits", "width", CPUID("0x80000008", EAX, BITS(7, 0)) },
	[CAP_LINEAR_BITS] = { "linear_bits", "width", CPUID("0x80000008", EAX, BITS(15, 8)) },
	[CAP_BASE_RATIO] = { "base_ratio", "ratio", .msr = "0xce", .mask = BITS(15, 8) },
	[CAP_TSC_NUMERATOR] = { "tsc_numerator", "is", CPUID("0x15", EBX, BITS(31, 0)) },
	[CAP_TSC_DENOMINATOR] = { "tsc_denominator", "over", CPUID("0x15", EAX, BITS(31, 0)) },
	[CAP_VENDOR] = { VENDOR_CAPABILITY },
};

static const struct variant variants[] = {
	/* Each of these leaves the rest of leaf 14H, maps and range count included, as it was. */
	{ "no-pt", "skylake", ALTER({ CAP_PT, 0 }) },
	{ "no-cr3-filter", "skylake", ALTER({ CAP_CR3_FILTER, 0 }) },
	{ "no-psb-cyc", "skylake", ALTER({ CAP_PSB_CYC, 0 }) },
	{ "no-ip-filter", "skylake", ALTER({ CAP_IP_FILTER, 0 }) },
	{ "no-mtc", "skylake", ALTER({ CAP_MTC, 0 }) },
	{ "event-trace", "skylake", ALTER({ CAP_EVENT_TRACE, 1 }) },
	{ "power-events", "skylake", ALTER({ CAP_POWER_EVENTS, 1 }) },
	{ "no-pt-in-vmx", "skylake", ALTER({ CAP_IN_VMX, 0 }) },

	{ "no-topa", "skylake", ALTER({ CAP_TOPA, 0 }, { CAP_TOPA_MULTI, 0 }) },
	{ "no-single-range", "skylake", ALTER({ CAP_SINGLE_RANGE, 0 }) },
	{ "single-entry", "skylake", ALTER({ CAP_TOPA_MULTI, 0 }, { CAP_SINGLE_RANGE, 0 }) },
	{ "no-output", "skylake",
	  ALTER({ CAP_TOPA, 0 }, { CAP_TOPA_MULTI, 0 }, { CAP_SINGLE_RANGE, 0 }) },
	{ "fabric", "skylake", ALTER({ CAP_FABRIC, 1 }) },
	{ "only-fabric", "skylake",
	  ALTER({ CAP_TOPA, 0 }, { CAP_TOPA_MULTI, 0 }, { CAP_SINGLE_RANGE, 0 },
		{ CAP_FABRIC, 1 }) },

	{ "0-ranges", "skylake", ALTER({ CAP_RANGES, 0 }) },
	{ "1-range", "skylake", ALTER({ CAP_RANGES, 1 }) },
	{ "3-ranges", "skylake", ALTER({ CAP_RANGES, 3 }) },
	{ "4-ranges", "skylake", ALTER({ CAP_RANGES, 4 }) },

	{ "sparse-maps", "skylake",
	  ALTER({ CAP_MTC_PERIODS, 0x8423 }, { CAP_CYC_THRESHOLDS, 0x8115 },
		{ CAP_PSB_PERIODS, 0x8089 }) },
	/* One map at a time: every write of CTL has to avoid that field's 0. */
	{ "mtc-map-lacks-0", "skylake", ALTER({ CAP_MTC_PERIODS, 0x248 }) },
	{ "cyc-map-lacks-0", "skylake", ALTER({ CAP_CYC_THRESHOLDS, 0x3ffe }) },
	{ "psb-map-lacks-0", "skylake", ALTER({ CAP_PSB_PERIODS, 0x3e }) },

	{ "all-features", "sapphire-rapids",
	  ALTER({ CAP_POWER_EVENTS, 1 }, { CAP_EVENT_TRACE, 1 }, { CAP_TNT_DISABLE, 1 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "gp", .families = pt_gp_families },
	{ "registers", .families = pt_register_families },
	{ "caps", .families = pt_caps_families },
	{ 0 },
};

const struct unit pt_unit = { "pt", capabilities, variants, areas };
