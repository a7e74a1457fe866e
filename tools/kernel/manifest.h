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
bool manifest_is_unchanged(struct manifest *manifest, const char *path, const struct stat *status);

bool manifest_lists(struct manifest *manifest, const char *path);

enum manifest_state {
	MANIFEST_IS_CURRENT,
	MANIFEST_IS_RENEWED,
	MANIFEST_IS_OUTDATED, /* it is empty, an entry is gone, or a change was refused */
};

typedef bool manifest_taker(void *data, const char *path, const struct stat *status);

/*
 * Offers @take each entry that may have changed, at the cost of one stat() for every entry. The
 * empty manifest @renewed gets them all as they are now, unless the result is "outdated".
 */
enum manifest_state manifest_renew(const struct manifest *manifest, struct manifest *renewed,
				   int tree_fd, manifest_taker *take, void *data);

#endif
