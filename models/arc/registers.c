// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/arc/registers.h"

static const struct dry_field pct_build_fields[] = {
	{ "Version", DRY_MASK(7, 0), false },
	{ "Size", DRY_MASK(9, 8), false },
	{ "Interrupt", DRY_BIT(10), false },
	{ "Counters", DRY_MASK(23, 16), false },
	{ "Other", DRY_MASK(31, 24), false }, /* ARC-BCR-03 */
	{ 0 },
};

static const struct dry_field cc_build_fields[] = {
	{ "Version", DRY_MASK(7, 0), false },
	{ "Conditions", DRY_MASK(31, 16), false },
	{ 0 },
};

static const struct dry_field config_fields[] = {
	{ "Condition", DRY_ARC_CONFIG_CONDITION, false },
	{ "User", DRY_ARC_CONFIG_USER, false },
	{ "Kernel", DRY_ARC_CONFIG_KERNEL, false },
	{ 0 },
};

static const struct dry_field control_fields[] = {
	{ "Enable", DRY_ARC_CONTROL_ENABLE, false },
	{ "Clear", DRY_ARC_CONTROL_CLEAR, false },
	{ "Snapshot", DRY_ARC_CONTROL_SNAPSHOT, false },
	{ 0 },
};

const struct dry_register dry_arc_registers[] = {
	{ "PCT_BUILD", DRY_ARC_PCT_BUILD, pct_build_fields },
	{ "CC_BUILD", DRY_ARC_CC_BUILD, cc_build_fields },
	{ "CC_INDEX", DRY_ARC_CC_INDEX, NULL },
	{ "CC_NAME0", DRY_ARC_CC_NAME0, NULL },
	{ "CC_NAME1", DRY_ARC_CC_NAME1, NULL },
	{ "PCT_COUNTL", DRY_ARC_PCT_COUNTL, NULL },
	{ "PCT_COUNTH", DRY_ARC_PCT_COUNTH, NULL },
	{ "PCT_SNAPL", DRY_ARC_PCT_SNAPL, NULL },
	{ "PCT_SNAPH", DRY_ARC_PCT_SNAPH, NULL },
	{ "PCT_CONFIG", DRY_ARC_PCT_CONFIG, config_fields },
	{ "PCT_CONTROL", DRY_ARC_PCT_CONTROL, control_fields },
	{ "PCT_INDEX", DRY_ARC_PCT_INDEX, NULL },
	{ "PCT_INT_CNTL", DRY_ARC_PCT_INT_CNTL, NULL },
	{ "PCT_INT_CNTH", DRY_ARC_PCT_INT_CNTH, NULL },
	{ "PCT_INT_CTRL", DRY_ARC_PCT_INT_CTRL, NULL },
	{ "PCT_INT_ACT", DRY_ARC_PCT_INT_ACT, NULL },
	{ 0 },
};
