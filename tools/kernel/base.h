/* SPDX-License-Identifier: GPL-2.0-only */
/* The work folder of a kernel without patches. */
#ifndef DRYPMU_TOOLS_KERNEL_BASE_H
#define DRYPMU_TOOLS_KERNEL_BASE_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

/* src/ holds the subset of the tarball or commit that this describes. */
#define STAMP_TARBALL "tarball"
/* Or else of a tree: see manifest.h. */
#define MANIFEST "manifest"

/* Opens the folder for the source and commit of @build, with src/ and drypmu/ up to date. */
struct work *base_open(const struct kernel_build *build, const struct kernel_options *options,
		       GError **error);

#endif
