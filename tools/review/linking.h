/* SPDX-License-Identifier: GPL-2.0-only */
/* A runner links whatever is undefined, so a patch that breaks Linux's link is found here. */
#ifndef DRYPMU_TOOLS_REVIEW_LINKING_H
#define DRYPMU_TOOLS_REVIEW_LINKING_H

#include "tools/review/review.h"
#include "tools/stage/stage.h"

/*
 * Fails with KERNEL_ERROR_PATCH_BREAKS_BUILD if the @count @patches between the two stages take
 * away a definition that is still used.
 */
bool linking_check(const struct stage *before, const struct stage *after,
		   struct review_patch *const *patches, guint count, GError **error);

#endif
