/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads the files and folders that patches come in. */
#ifndef DRYPMU_TOOLS_PATCHES_PATCH_FILES_H
#define DRYPMU_TOOLS_PATCHES_PATCH_FILES_H

#include <glib.h>
#include <stdbool.h>

/* Appends a struct series_patch for each mail, commit or bare diff in @path. */
bool patch_files_read(GPtrArray *patches, const char *path, GError **error);

#endif
