/* SPDX-License-Identifier: GPL-2.0-only */
/* How the files and directories of a tree looked when it was last mirrored. */
#ifndef DRYPMU_TOOLS_KERNEL_MANIFEST_H
#define DRYPMU_TOOLS_KERNEL_MANIFEST_H

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

struct manifest;

/* @signature names the choice of files. A manifest for another choice is of no use. */
struct manifest *manifest_new(const char *signature);

/* Returns an empty manifest if @file is missing, damaged or has another signature. */
struct manifest *manifest_load(const char *file, const char *signature);
bool manifest_save(const struct manifest *manifest, const char *file, GError **error);
void manifest_free(struct manifest *manifest);

typedef struct manifest Manifest;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

void manifest_add(struct manifest *manifest, const char *path, const struct stat *status);

/* Whether the file is certainly the same as when it was added. */
bool manifest_vouches_for(struct manifest *manifest, const char *path, const struct stat *status);

/* Likewise for every entry, of which there is at least one. It costs one stat() for each. */
bool manifest_vouches_for_tree(const struct manifest *manifest, int tree_fd);

#endif
