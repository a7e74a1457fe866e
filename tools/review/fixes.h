/* SPDX-License-Identifier: GPL-2.0-only */
/* Which failures a patch makes go away. */
#ifndef DRYPMU_TOOLS_REVIEW_FIXES_H
#define DRYPMU_TOOLS_REVIEW_FIXES_H

#include "tools/review/review.h"
#include "tools/stage/stage.h"

void fixes_compare(const struct stage *before, const struct stage *after,
		   struct review_patch *patch);

#endif
