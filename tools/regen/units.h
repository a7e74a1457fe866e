/* SPDX-License-Identifier: GPL-2.0-only */
/* The hardware units that have generated vectors. */
#ifndef DRYPMU_TOOLS_REGEN_UNITS_H
#define DRYPMU_TOOLS_REGEN_UNITS_H

#include "tools/regen/unit.h"

extern const struct unit pt_unit, bts_unit, ibs_unit, arc_unit;

#endif
