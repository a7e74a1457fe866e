/* SPDX-License-Identifier: GPL-2.0-only */
/* Files from outside the subset that a series renames or copies into it. */
#ifndef DRYPMU_TOOLS_KERNEL_OUTSIDERS_H
#define DRYPMU_TOOLS_KERNEL_OUTSIDERS_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

/* Adds to src/ those of the set @paths that the base of @build has. A patch may create the rest. */
bool outsiders_fetch(GHashTable *paths, const struct kernel_build *build, const struct work *work,
		     GError **error);

#endif
