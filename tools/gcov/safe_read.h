/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads files from a folder in which a patch's code may have left links that lead out of it. */
#ifndef DRYPMU_TOOLS_GCOV_SAFE_READ_H
#define DRYPMU_TOOLS_GCOV_SAFE_READ_H

#include "tools/kernel/kernel.h"

/* NULL unless @path leads to a regular file in @folder. */
GBytes *read_file_within(const char *folder, const char *path);
char *read_text_within(const char *folder, const char *path);

/* Likewise for a file of the kernel as it was built. */
char *read_source(const struct kernel_build *build, const char *path);
bool is_source(const struct kernel_build *build, const char *path);

#endif
