/* SPDX-License-Identifier: GPL-2.0-only */
/* From patches as people have them to a list of plain ones. git does the reading. */
#ifndef DRYPMU_TOOLS_KERNEL_SERIES_H
#define DRYPMU_TOOLS_KERNEL_SERIES_H

#include "tools/kernel/kernel.h"
#include "tools/patches/series_patch.h"

struct series {
	GPtrArray *patches; /* struct series_patch, in the order they apply; never empty */
	GPtrArray *notes;   /* one-line strings: what was left out, such as a cover letter */
	GPtrArray *all;	    /* each mail, commit and bare diff that was read; it owns @patches */
};

/*
 * @words, up to a NULL, are patch files, mailboxes and folders of them, or else one range A..B.
 * For a range, @options is changed so that it names the tree at A, by its members kernel and
 * commit; if it is NULL, no word is a range. Fails with a KERNEL_ERROR.
 */
struct series *series_read(const char *const *words, struct kernel_options *options,
			   GError **error);
void series_free(struct series *series);

typedef struct series Series;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_free)

/* Whether it touches any file that drypmu copies. If not, it cannot change the runner. */
bool series_patch_is_built(const struct series_patch *patch);

#endif
