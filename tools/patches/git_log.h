/* SPDX-License-Identifier: GPL-2.0-only */
/* What git show and git log -p print. */
#ifndef DRYPMU_TOOLS_PATCHES_GIT_LOG_H
#define DRYPMU_TOOLS_PATCHES_GIT_LOG_H

#include <glib.h>
#include <stdbool.h>

/* The offset of the first commit, or the length of @text if it has none. */
size_t git_log_find_start(const GString *text);

/* Appends a struct series_patch for each commit, oldest first. */
void git_log_read(GPtrArray *patches, const GString *text);

#endif
