/* SPDX-License-Identifier: GPL-2.0-only */
/* Which units a series can affect, going by the paths that it touches. */
#ifndef DRYPMU_TOOLS_REVIEW_UNITS_H
#define DRYPMU_TOOLS_REVIEW_UNITS_H

#include "tools/kernel/series.h"

/* Their id prefixes, such as "pt/". */
GStrv units_touched_by(const struct series *series);

#endif
