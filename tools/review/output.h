/* SPDX-License-Identifier: GPL-2.0-only */
/* The folder that a review leaves. */
#ifndef DRYPMU_TOOLS_REVIEW_OUTPUT_H
#define DRYPMU_TOOLS_REVIEW_OUTPUT_H

#include "tools/kernel/series.h"
#include "tools/review/review.h"

/*
 * Makes @folder, saves each diff there for the rerun lines, and returns their paths. Fails if a
 * report would replace a file of the user's.
 */
GStrv output_prepare(const char *folder, const struct series *series, GError **error);

/* For a review that ended without a report: renames earlier reports to *.old. */
void output_retract(const char *folder);

/* Also prints the text. */
bool output_write(const char *folder, const struct review *review, GError **error);

#endif
