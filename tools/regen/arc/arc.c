// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/arc/arc.h"

/* ARC-REG-01. */
#define PCT_BUILD(bits) .msr = "0xf5", .mask = bits
#define CC_BUILD(bits) .msr = "0xf6", .mask = bits
#define BOARD_FLAG .board = true, .mask = BIT(0)

static const struct capability capabilities[CAP_COUNT + 1] = {
	[CAP_VERSION] = { "arc", "version", PCT_BUILD(BUILD_VERSION) },
	[CAP_SIZE] = { "arc.size", "size", PCT_BUILD(BUILD_SIZE) },
	[CAP_INTERRUPT] = { "arc.interrupt", "interrupt", PCT_BUILD(BUILD_INTERRUPT) },
	[CAP_COUNTERS] = { "arc.counters", "counters", PCT_BUILD(BUILD_COUNTERS) },
	[CAP_CC_VERSION] = { "arc.cc_version", "version", CC_BUILD(BUILD_VERSION) },
	[CAP_CONDITIONS] = { "arc.conditions", "conditions", CC_BUILD(BUILD_CONDITIONS) },
	[CAP_ARC700] = { "arc.arc700", "arc700", BOARD_FLAG },
	[CAP_V2] = { "arc.v2", "v2", BOARD_FLAG },
	[CAP_MMU] = { "arc.mmu", "mmu", BOARD_FLAG },
};

static const struct variant variants[] = {
	{ "no-counters", "arc-hs4x",
	  ALTER({ CAP_VERSION, 0 }, { CAP_SIZE, 0 }, { CAP_INTERRUPT, 0 }, { CAP_COUNTERS, 0 }) },
	{ "no-conditions", "arc-hs4x", ALTER({ CAP_CC_VERSION, 0 }, { CAP_CONDITIONS, 0 }) },
	{ "32-bits", "arc-hs4x", ALTER({ CAP_SIZE, 0 }) },
	{ "1-counter", "arc-hs4x", ALTER({ CAP_COUNTERS, 1 }) },
	{ "32-counters", "arc-hs4x", ALTER({ CAP_COUNTERS, 32 }) },
	{ "no-interrupt", "arc-hs4x", ALTER({ CAP_INTERRUPT, 0 }) },
	{ "arc700-bit-10", "arc700", ALTER({ CAP_INTERRUPT, 1 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", .families = arc_register_families },
	{ "caps", .families = arc_caps_families },
	{ 0 },
};

const struct unit arc_unit = { "arc", capabilities, variants, areas };
