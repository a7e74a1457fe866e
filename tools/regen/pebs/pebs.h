/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables of the areas of PEBS. */
#ifndef DRYPMU_TOOLS_REGEN_PEBS_PEBS_H
#define DRYPMU_TOOLS_REGEN_PEBS_PEBS_H

#include "tools/regen/core/hardware.h"

extern const struct family pebs_register_families[], pebs_caps_families[];

#endif
