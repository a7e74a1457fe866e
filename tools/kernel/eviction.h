/* SPDX-License-Identifier: GPL-2.0-only */
/* The folders of the cache as a whole: which there are, and getting rid of them. */
#ifndef DRYPMU_TOOLS_KERNEL_EVICTION_H
#define DRYPMU_TOOLS_KERNEL_EVICTION_H

#include "tools/kernel/work.h"

#define PATCHED_PREFIX "patched-"
#define PATCHED_FOLDERS_KEPT 8
/* Plain, coverage and sanitizer builds of four kernels. */
#define BASE_FOLDERS_KEPT 12

/* Says what a folder is for, to whoever lists the cache. */
#define STAMP_ABOUT "about"

struct cached_folder {
	char *name;
	gint64 last_use; /* as g_get_real_time() */
};

/* A struct cached_folder for each work folder in @cache, the latest first. */
GArray *eviction_list(const char *cache);

/* Leaves the lock, and runners that other runs may be using. */
bool eviction_empty(const struct work *work, GError **error);

/* False, with nothing done and no @error, if another run uses the folder's runner. */
bool eviction_remove(const struct work *work, GError **error);

/* Removes the folders of the cache that @work is in, but for the latest and those in use. */
void eviction_trim(const struct work *work);

#endif
