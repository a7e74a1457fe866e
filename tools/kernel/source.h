/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the kernel that the user means. */
#ifndef DRYPMU_TOOLS_KERNEL_SOURCE_H
#define DRYPMU_TOOLS_KERNEL_SOURCE_H

#include <glib.h>
#include <stdbool.h>

/* Returns the real path of a kernel tree or of a readable file. @option may be NULL. */
char *source_choose(const char *option, GError **error);

/* The linux-source-*.tar.xz of the highest version in @directory, or NULL. */
char *source_newest_tarball(const char *directory);

/* The files that source_release() needs. */
#define SOURCE_MARKS "Makefile", "kernel/events/core.c"

/* The release that a tree's Makefile states, or NULL if @tree is no kernel tree. */
char *source_release(const char *tree);
bool source_is_tree(const char *folder);

#endif
