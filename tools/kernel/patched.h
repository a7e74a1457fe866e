/* SPDX-License-Identifier: GPL-2.0-only */
/* The work folder of a kernel with patches, which starts as a copy of its built base. */
#ifndef DRYPMU_TOOLS_KERNEL_PATCHED_H
#define DRYPMU_TOOLS_KERNEL_PATCHED_H

#include "tools/kernel/patch.h"

/* The folder is a patched copy of the base's build of this name. */
#define STAMP_COPY_OF "seed"

/*
 * Opens the folder, with @patches applied. It only reads @base, which must be built; or the build
 * with the most of those patches, if the cache has one.
 */
struct work *patched_open(const struct work *base, const struct kernel_build *build,
			  const struct patches *patches, GError **error);

/* Copies from the built folder @base the parts that @work lacks. make finds them up to date. */
bool patched_copy_base(const struct work *base, const struct work *work, GError **error);

#endif
