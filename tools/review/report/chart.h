/* SPDX-License-Identifier: GPL-2.0-only */
/* The picture of a timeline: a lane for each register, interrupts, and the buffer's fill. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_CHART_H
#define DRYPMU_TOOLS_REVIEW_REPORT_CHART_H

#include "tools/review/review.h"

/* @moments is not empty. */
void chart_draw(GString *out, const GArray *moments);

/* The index of the first MOMENT_FAILURE, or else of the last moment. */
guint chart_focus(const GArray *moments);

#endif
