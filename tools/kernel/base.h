/* SPDX-License-Identifier: GPL-2.0-only */
/* The work folder of a kernel without patches. */
#ifndef DRYPMU_TOOLS_KERNEL_BASE_H
#define DRYPMU_TOOLS_KERNEL_BASE_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

/* Opens the folder for a tree or tarball, with src/ and drypmu/ up to date. */
struct work *base_open(const char *source, enum kernel_mode mode, GError **error);

#endif
