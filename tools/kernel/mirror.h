/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Keeps a copy of chosen files up to date for make: a file is written only if its contents
 * differ, and is then the newest there is. Links are copied as the files that they point to.
 */
#ifndef DRYPMU_TOOLS_KERNEL_MIRROR_H
#define DRYPMU_TOOLS_KERNEL_MIRROR_H

#include <glib.h>
#include <stdbool.h>

enum mirror_change {
	MIRROR_MODIFIED,
	MIRROR_ADDED,
	MIRROR_REMOVED,
};

/* Paths given to the functions are relative to @from and @to. */
struct mirror {
	const char *from;
	const char *to;

	bool (*wants_file)(int from_fd, const char *path);
	bool (*wants_directory)(int from_fd, const char *path); /* NULL wants them all */

	/* A file that saves reading what has not changed, or NULL; and a name for the choice. */
	const char *manifest;
	const char *signature;

	/* Called before each change, so that a kill cannot leave stale results marked as valid. */
	bool (*before_change)(void *data, const char *path, enum mirror_change change,
			      GError **error);
	void *data;
};

bool mirror_tree(const struct mirror *mirror, GError **error);

/* For a @from and a @to that are files. It needs a manifest. */
bool mirror_file(const struct mirror *mirror, GError **error);

#endif
