/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables of the areas of x86's core counters. */
#ifndef DRYPMU_TOOLS_REGEN_CORE_CORE_H
#define DRYPMU_TOOLS_REGEN_CORE_CORE_H

#include "tools/regen/core/hardware.h"

extern const struct family core_register_families[], core_extra_families[], core_amd_families[],
	core_caps_families[];

#endif
