// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/core/core.h"

static const struct variant variants[] = {
	{ "version-1", "penryn", ALTER({ CAP_VERSION, 1 }) },
	{ "version-2", "haswell", ALTER({ CAP_VERSION, 2 }) },
	{ "version-3", "skylake", ALTER({ CAP_VERSION, 3 }) },
	{ "three-counters", "skylake", ALTER({ CAP_GENERAL, 3 }) },
	{ "no-fixed", "skylake", ALTER({ CAP_FIXED, 0 }) },
	{ "fixed-gap", "tremont", ALTER({ CAP_FIXED, 1 }, { CAP_FIXED_MAP, 0x4 }) },
	{ "general-gap", "granite-rapids", ALTER({ CAP_GENERAL, 4 }, { CAP_OWN_GENERAL, 0xcf }) },
	{ "narrow", "skylake", ALTER({ CAP_WIDTH, 44 }, { CAP_FIXED_WIDTH, 41 }) },
	{ "no-full-width", "skylake", ALTER({ CAP_FULL_WIDTH, 0 }) },
	{ "hle-only", "skylake", ALTER({ CAP_RTM, 0 }) },
	{ "no-tsx", "skylake", ALTER({ CAP_RTM, 0 }, { CAP_HLE, 0 }) },
	{ "no-baseline", "ice-lake", ALTER({ CAP_BASELINE, 0 }) },
	{ "no-metrics", "ice-lake", ALTER({ CAP_METRICS, 0 }) },
	{ "no-metrics-clear", "lunar-lake", ALTER({ CAP_METRICS_CLEAR, 0 }) },
	{ "no-umask2", "lunar-lake", ALTER({ CAP_UMASK2, 0 }) },
	{ "no-eq", "lunar-lake", ALTER({ CAP_EQ, 0 }) },
	{ "no-logging", "lunar-lake", ALTER({ CAP_LBR_COUNTERS, 0 }) },

	{ "no-extension", "zen2", ALTER({ CAP_AMD_EXTENSION, 0 }) },
	{ "no-v2", "zen4", ALTER({ CAP_AMD_V2, 0 }) },
	{ "five-counters", "zen4", ALTER({ CAP_AMD_GENERAL, 5 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", core_register_families, .each_core_type = true },
	{ "extra", core_extra_families, .each_core_type = true },
	{ "amd", .families = core_amd_families },
	{ "caps", .families = core_caps_families },
	{ 0 },
};

const struct unit core_unit = { "core", x86_capabilities, variants, areas };
