/* SPDX-License-Identifier: GPL-2.0-only */
/* The work folder of a kernel with patches, which starts as a copy of its built base. */
#ifndef DRYPMU_TOOLS_KERNEL_PATCHED_H
#define DRYPMU_TOOLS_KERNEL_PATCHED_H

#include "tools/kernel/work.h"

#define PATCHED_FOLDERS_KEPT 4

/* Opens the folder, with @patches applied. It only reads @base, which must be built. */
struct work *patched_open(const struct work *base, const char *release, const GPtrArray *patches,
			  GError **error);

#endif
