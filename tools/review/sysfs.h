/* SPDX-License-Identifier: GPL-2.0-only */
/* How a patch changes what the drivers publish in sysfs. */
#ifndef DRYPMU_TOOLS_REVIEW_SYSFS_H
#define DRYPMU_TOOLS_REVIEW_SYSFS_H

#include "tools/compare/instance.h"
#include "tools/review/review.h"

void sysfs_compare(const struct instance *before, const struct instance *after,
		   struct review_patch *patch);

#endif
