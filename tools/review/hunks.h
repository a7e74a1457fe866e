/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines of a patch, and whether each ran. */
#ifndef DRYPMU_TOOLS_REVIEW_HUNKS_H
#define DRYPMU_TOOLS_REVIEW_HUNKS_H

#include "tools/review/review.h"

/* Fills in the files of @patch from a series_patch's @diff, with every line not compiled. */
bool hunks_read(struct review_patch *patch, const GString *diff, GError **error);

/* False if no file of @patch went into the code under test. */
bool hunks_may_be_compiled(const struct review_patch *patch, const struct kernel_build *build);

/* Whether @file is one of the helpers that are compiled without counters. */
bool hunks_is_unmeasured(const struct changed_file *file, const struct kernel_build *build);

bool hunks_set_fates(struct review_patch *patch, const struct counters *counters, GError **error);

#endif
