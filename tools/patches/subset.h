/* SPDX-License-Identifier: GPL-2.0-only */
/* The part of a kernel tree that a runner is built from. Paths are relative to the top. */
#ifndef DRYPMU_TOOLS_PATCHES_SUBSET_H
#define DRYPMU_TOOLS_PATCHES_SUBSET_H

#include <glib.h>
#include <stdbool.h>

/*
 * Files and directories, up to a NULL. A version need not have them all. Every file that matches
 * SUBSET_ANYWHERE belongs too, since configuring reads all of them.
 */
extern const char *const subset_roots[];
#define SUBSET_ANYWHERE "Kconfig*"

/* Judges a file by its path alone. */
bool subset_contains(const char *path);

/* Like subset_contains(), and also knows a program that was built in the tree @tree_fd. */
bool subset_wants_file(int tree_fd, const char *path);
bool subset_wants_directory(int tree_fd, const char *path);

/* Whether "make allnoconfig prepare" has to run again after this file has changed. */
bool subset_affects_configuration(const char *path);

/* A hash of the lists that define the subset. */
char *subset_signature(void);

#endif
