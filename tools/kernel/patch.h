/* SPDX-License-Identifier: GPL-2.0-only */
/* The patches of a build, cut down to what concerns the subset. git applies them. */
#ifndef DRYPMU_TOOLS_KERNEL_PATCH_H
#define DRYPMU_TOOLS_KERNEL_PATCH_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

struct patch {
	char *name;
	GPtrArray *files; /* struct diff_file; never empty */
};

struct patches {
	GPtrArray *list; /* struct patch, in the order they apply */
	/* Paths outside the subset whose contents a rename or a copy brings into it. */
	GHashTable *extra_files;
};

/* Says on stderr what it leaves out of the files of --patch. */
struct patches *patches_read(const struct kernel_options *options, GError **error);
void patches_free(struct patches *patches);

typedef struct patches Patches;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patches, patches_free)

/* Applies it to src/, and discards what that makes stale. It leaves no symbolic link. */
bool patch_apply(const struct patch *patch, struct work *work, const char *release, GError **error);

#endif
