/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads a kernel's git repository. Nothing in it is written. */
#ifndef DRYPMU_TOOLS_KERNEL_REPOSITORY_H
#define DRYPMU_TOOLS_KERNEL_REPOSITORY_H

#include <glib.h>
#include <stdbool.h>

/*
 * Returns the real path of the tree @option, else of the kernel tree that the current directory
 * is in, else of $DRYPMU_KERNEL. It has to be under git.
 */
char *repository_choose(const char *option, GError **error);

/* The full id of the commit that @revision names. */
char *repository_resolve(const char *tree, const char *revision, GError **error);

/* Is @tree under git, with a file of the subset that is not as HEAD has it? */
bool repository_has_changes(const char *tree);

/* Appends a struct series_patch for each commit of "A..B", and returns the id of their base. */
char *repository_read_range(const char *tree, const char *range, GPtrArray *patches,
			    GError **error);

/* Writes the subset, as it is in @commit, below @directory. */
bool repository_export(const char *tree, const char *commit, const char *directory, GError **error);

GString *repository_read_file(const char *tree, const char *commit, const char *path,
			      GError **error);

#endif
