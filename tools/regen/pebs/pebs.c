// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/pebs/pebs.h"

static const struct variant variants[] = {
	{ "no-ds", "skylake", ALTER({ CAP_DS, 0 }) },
	{ "unavailable", "skylake", ALTER({ CAP_PEBS_UNAVAILABLE, 1 }) },
	{ "six-counters", "ice-lake", ALTER({ CAP_GENERAL, 6 }) },
	{ "no-pt-output", "tremont", ALTER({ CAP_PEBS_TO_PT, 0 }) },
	{ "pt-output", "alder-lake-n", ALTER({ CAP_PEBS_TO_PT, 1 }) },
	{ "format-5", "lunar-lake", ALTER({ CAP_PEBS_FORMAT, 5 }) },
	{ "format-6", "granite-rapids", ALTER({ CAP_PEBS_FORMAT, 6 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", pebs_register_families, .each_core_type = true },
	{ "caps", .families = pebs_caps_families },
	{ 0 },
};

const struct unit pebs_unit = { "pebs", x86_capabilities, variants, areas };
