/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs the suite with one more patch, and compares that with the kernel before it. */
#ifndef DRYPMU_TOOLS_REVIEW_ASSESS_H
#define DRYPMU_TOOLS_REVIEW_ASSESS_H

#include "tools/review/counted_kernel.h"
#include "tools/review/review.h"

/* Fills in what @patch, whose files are read, changes; and its verdict. */
bool assess_patch(struct review_patch *patch, struct counted_kernel *before,
		  struct counted_kernel *after, const struct explanation_context *context,
		  GError **error);

#endif
