/* SPDX-License-Identifier: GPL-2.0-only */
/* Keeps a folder of generated files equal to what it should hold. */
#ifndef DRYPMU_TOOLS_REGEN_FILES_H
#define DRYPMU_TOOLS_REGEN_FILES_H

#include <glib.h>
#include <stdbool.h>

/* The sorted names of the JSON files in @folder; with @deep, the paths in and below it. Or NULL. */
GPtrArray *files_search(const char *folder, bool deep, GError **error);
#define files_list(folder, error) files_search(folder, false, error)

struct update {
	bool check_only;
	bool outdated; /* set once a file has differed, was missing or did not belong */
};

/*
 * @texts maps each file name that belongs in @folder to its text. Prints a line for each outdated
 * JSON file, and unless @update is only a check, puts it right.
 */
bool files_update(struct update *update, const char *folder, GTree *texts, GError **error);

/* The same for the one file at @path. */
bool files_update_one(struct update *update, const char *path, const char *text, GError **error);

#endif
