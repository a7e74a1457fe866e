/* SPDX-License-Identifier: GPL-2.0-only */
/* Keeps a folder of generated files equal to what it should hold. */
#ifndef DRYPMU_TOOLS_REGEN_FILES_H
#define DRYPMU_TOOLS_REGEN_FILES_H

#include <glib.h>
#include <stdbool.h>

/* The sorted names of the JSON files in @folder, or NULL. */
GPtrArray *files_list(const char *folder, GError **error);

/* The sorted paths of the JSON files in and below @folder, or NULL. */
GPtrArray *files_find(const char *folder, GError **error);

/*
 * @texts maps each file name that belongs in @folder to its text. Prints a line for each JSON
 * file that differs, is missing or does not belong, and unless @check_only puts it right.
 * Returns how many there were, or -1.
 */
int files_update(const char *folder, GTree *texts, bool check_only, GError **error);

/* The same for the one file at @path. */
int files_update_one(const char *path, const char *text, bool check_only, GError **error);

#endif
