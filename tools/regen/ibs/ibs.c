// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/ibs/ibs.h"

#define FEATURE(bit) CPUID("0x8000001b", EAX, BIT(bit))

/* IBS-ID-01 to IBS-ID-04, IBS-CTL2-01. */
static const struct capability capabilities[CAP_COUNT + 1] = {
	[CAP_IBS] = { "ibs", "ibs", CPUID("0x80000001", ECX, BIT(10)) },
	[CAP_FLAGS_VALID] = { "ibs.flags_valid", "flags", FEATURE(0) },
	[CAP_FETCH] = { "ibs.fetch", "fetch", FEATURE(1) },
	[CAP_OP] = { "ibs.op", "op", FEATURE(2) },
	[CAP_OP_COUNT_RW] = { "ibs.op_count_rw", "count-rw", FEATURE(3) },
	[CAP_OP_COUNTING] = { "ibs.op_counting", "op-counting", FEATURE(4) },
	[CAP_BRANCH_TARGET] = { "ibs.branch_target", "branch-target", FEATURE(5) },
	[CAP_COUNT_EXTENSION] = { "ibs.count_extension", "count-extension", FEATURE(6) },
	[CAP_FETCH_EXTENSION] = { "ibs.fetch_extension", "fetch-extension", FEATURE(9) },
	[CAP_DATA4] = { "ibs.data4", "data4", FEATURE(10) },
	[CAP_ZEN4] = { "ibs.zen4", "zen4", FEATURE(11) },
	[CAP_LATENCY_FILTER] = { "ibs.latency_filter", "latency-filter", FEATURE(12) },
	[CAP_DISABLE_BIT] = { "ibs.disable_bit", "disable-bit", FEATURE(13) },
	[CAP_FETCH_LATENCY_FILTER] = { "ibs.fetch_latency_filter", "fetch-latency-filter",
				       FEATURE(14) },
	[CAP_BIT63_FILTER] = { "ibs.bit63_filter", "bit63-filter", FEATURE(15) },
	[CAP_STREAMING_STORES] = { "ibs.streaming_stores", "streaming-stores", FEATURE(16) },
	[CAP_420] = { "ibs.420", "420", ERRATUM("420") },
	[CAP_718] = { "ibs.718", "718", ERRATUM("718") },
	[CAP_VENDOR] = { VENDOR_CAPABILITY },
};

static const struct variant variants[] = {
	/* IBS-ID-06 to IBS-ID-08, IBS-REG-02: these three exist, but have no profile. */
	{ "no-flags", "k10",
	  ALTER({ CAP_FLAGS_VALID, 0 }, { CAP_FETCH, 0 }, { CAP_OP, 0 }, { CAP_OP_COUNT_RW, 0 },
		{ CAP_OP_COUNTING, 0 }) },
	{ "switched-on", "zen1", ALTER({ CAP_IBS, 1 }) },
	{ "data4", "zen2", ALTER({ CAP_DATA4, 1 }) },

	{ "no-ibs", "zen4", ALTER({ CAP_IBS, 0 }) },
	{ "no-fetch", "k10", ALTER({ CAP_FETCH, 0 }) },
	{ "no-op", "k10", ALTER({ CAP_OP, 0 }) },
	{ "no-op-counting", "zen2", ALTER({ CAP_OP_COUNTING, 0 }) },
	{ "no-branch-target", "zen2", ALTER({ CAP_BRANCH_TARGET, 0 }) },
	{ "no-count-extension", "zen2", ALTER({ CAP_COUNT_EXTENSION, 0 }) },
	{ "no-fetch-extension", "zen2", ALTER({ CAP_FETCH_EXTENSION, 0 }) },
	{ "no-zen4", "zen4", ALTER({ CAP_ZEN4, 0 }) },

	/* IBS-CTL2-01: Linux drives these, but no such part has a profile. */
	{ "disable-bit", "zen5", ALTER({ CAP_DISABLE_BIT, 1 }) },
	{ "fetch-latency-filter", "zen5", ALTER({ CAP_FETCH_LATENCY_FILTER, 1 }) },
	{ "bit63-filter", "zen5", ALTER({ CAP_BIT63_FILTER, 1 }) },
	{ "streaming-stores", "zen5", ALTER({ CAP_STREAMING_STORES, 1 }) },
	{ "all-of-ctl2", "zen5",
	  ALTER({ CAP_DISABLE_BIT, 1 }, { CAP_FETCH_LATENCY_FILTER, 1 }, { CAP_BIT63_FILTER, 1 },
		{ CAP_STREAMING_STORES, 1 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", .families = ibs_register_families },
	{ "caps", .families = ibs_caps_families },
	{ 0 },
};

const struct unit ibs_unit = { "ibs", capabilities, variants, areas };
