/* SPDX-License-Identifier: GPL-2.0-only */
/* One --patch file, which git applies. */
#ifndef DRYPMU_TOOLS_KERNEL_PATCH_H
#define DRYPMU_TOOLS_KERNEL_PATCH_H

#include "tools/kernel/work.h"

struct patch {
	char *name;
	GString *text; /* without a byte order mark or an editor's CRLF */
};

struct patch *patch_read(const char *file, GError **error);
void patch_free(struct patch *patch);

/* Applies to src/ what lies in the subset, and tells in @applied whether there was any. */
bool patch_apply(const struct patch *patch, const struct work *work, const char *release,
		 bool *applied, GError **error);

#endif
