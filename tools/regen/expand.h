/* SPDX-License-Identifier: GPL-2.0-only */
/* Multiplies a table of families by the CPU profiles and the variants. */
#ifndef DRYPMU_TOOLS_REGEN_EXPAND_H
#define DRYPMU_TOOLS_REGEN_EXPAND_H

#include "tools/regen/unit.h"

/* The list of @area's cases, or NULL. */
cJSON *expand_area(const struct unit *unit, const struct area *area, const GPtrArray *profiles,
		   GError **error);

#endif
