/* SPDX-License-Identifier: GPL-2.0-only */
/* A patch's diff on the page, coloured by coverage. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_PAGE_DIFF_H
#define DRYPMU_TOOLS_REVIEW_REPORT_PAGE_DIFF_H

#include "tools/review/review.h"

void page_diff(GString *out, const struct review_patch *patch);

#endif
