/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads the log of a build that failed, to say why and whose fault it is. */
#ifndef DRYPMU_TOOLS_KERNEL_FAILURE_H
#define DRYPMU_TOOLS_KERNEL_FAILURE_H

#include "tools/kernel/work.h"

/* Sets @error. Unless @may_blame_patches, it is always KERNEL_ERROR_CANNOT_BUILD. */
void failure_explain(const struct work *work, const char *release, bool may_blame_patches,
		     GError **error);

bool failure_is_full_disk(const struct work *work);

/* Did the compiler refuse ARC's driver, for whatever it has against the code? */
bool failure_is_in_arc(const struct work *work);

#endif
