/* SPDX-License-Identifier: GPL-2.0-only */
/* What led up to a failure, on the page: a picture, and a table of the same events. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_TIMELINE_H
#define DRYPMU_TOOLS_REVIEW_REPORT_TIMELINE_H

#include "tools/review/review.h"

void page_timeline(GString *out, const struct review_failure *failure);

#endif
