/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables of the areas of the branch records. */
#ifndef DRYPMU_TOOLS_REGEN_LBR_LBR_H
#define DRYPMU_TOOLS_REGEN_LBR_LBR_H

#include "tools/regen/core/hardware.h"

extern const struct family lbr_register_families[], lbr_caps_families[];

/* The most entries that the part has, or 0. Each is for its vendor's parts only. */
unsigned int lbr_intel_depth(struct draft *draft);
unsigned int lbr_amd_depth(struct draft *draft);

/* Of an Intel part. */
bool lbr_has_call_stack(struct draft *draft);

#endif
