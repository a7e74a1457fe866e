/* SPDX-License-Identifier: GPL-2.0-only */
/* The status of each line of the kernel's source after a run. */
#ifndef DRYPMU_TOOLS_GCOV_LINES_H
#define DRYPMU_TOOLS_GCOV_LINES_H

#include "tools/gcov/counters.h"
#include "tools/gcov/line_status.h"

/* A table for lines_status(). @paths start at the top of the kernel tree, and end with NULL. */
GHashTable *lines_read(const struct counters *counters, const char *const *paths, GError **error);

/* @path must be one of those that were read. Lines count from 1. */
enum line_status lines_status(GHashTable *lines, const char *path, unsigned int line);

#endif
