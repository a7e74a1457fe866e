/* SPDX-License-Identifier: GPL-2.0-only */
/* Unpacks the subset from a kernel tarball. */
#ifndef DRYPMU_TOOLS_KERNEL_TARBALL_H
#define DRYPMU_TOOLS_KERNEL_TARBALL_H

#include "tools/kernel/work.h"

/* The directory of a work folder in which a tarball or a commit is unpacked. */
#define UNPACKED "unpacked"

/*
 * Unpacks @paths, up to a NULL, and every SUBSET_ANYWHERE. They must include what makes a kernel
 * tree. Returns the top of the tree in UNPACKED.
 */
char *tarball_unpack(const struct work *work, const char *tarball, const char *const *paths,
		     GError **error);

#endif
