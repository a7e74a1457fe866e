/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines of a patch, and whether each ran. */
#ifndef DRYPMU_TOOLS_REVIEW_HUNKS_H
#define DRYPMU_TOOLS_REVIEW_HUNKS_H

#include "tools/gcov/counters.h"
#include "tools/review/review.h"

/* Fills in the files of @patch from a series_patch's @diff, with every line not compiled. */
bool hunks_read(struct review_patch *patch, const GString *diff, GError **error);

struct built_files {
	guint sources; /* that went into the code under test; or all files, if that is not known */
	guint makefiles; /* or Kconfig files, of a folder that holds such code */
};

struct built_files hunks_count_built(const struct review_patch *patch,
				     const struct kernel_build *build);

/* Whether @file is one of the helpers that are compiled without counters. */
bool hunks_is_unmeasured(const struct changed_file *file, const struct kernel_build *build);

/* Corrects the numbers of the lines with @sign, if their hunks apply at an offset in @build. */
void hunks_locate(struct review_patch *patch, char sign, const struct kernel_build *build);

/* Does it remove code from @base, and add none in its place? Set the added lines' status first. */
bool hunks_remove_code(const struct review_patch *patch, const struct kernel_build *base);

/* Of the lines with @sign, from the counters of the kernel that has those. */
bool hunks_set_statuses(struct review_patch *patch, char sign, const struct counters *counters,
			GError **error);

#endif
