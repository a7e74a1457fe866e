/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Files in a folder that the user named. drypmu replaces or removes only those that it wrote
 * itself. It knows them by their contents, so that a folder can be copied, or kept in git.
 */
#ifndef DRYPMU_TOOLS_UTIL_OUTPUT_FILE_H
#define DRYPMU_TOOLS_UTIL_OUTPUT_FILE_H

#include <glib.h>
#include <stdbool.h>

/* The user's own file is in the way. That is bad input. */
#define OUTPUT_FILE_ERROR g_quark_from_static_string("drypmu-output-file-error")

/* False for a link, and if there is no such file. */
bool output_file_is_own(const char *path);

/* Fails unless @path is free, or is drypmu's own. */
bool output_file_check(const char *path, GError **error);

/* Likewise, but it accepts a file that already holds @data. */
bool output_file_check_for(const char *path, const char *data, size_t size, GError **error);

/* Calls output_file_check_for(), and then replaces the file atomically. */
bool output_file_write(const char *path, const char *data, size_t size, GError **error);

#endif
