/* SPDX-License-Identifier: GPL-2.0-only */
/* Sorts the failures of a patched kernel by their origin, and groups them by cause. */
#ifndef DRYPMU_TOOLS_REVIEW_FAILURES_H
#define DRYPMU_TOOLS_REVIEW_FAILURES_H

#include "tools/compare/comparison.h"
#include "tools/review/review.h"

/* A case in which either kernel fails, or the patched one has an error or a new skip. */
struct failing_case {
	struct outcome *of[SIDES];
	bool is_complete; /* it runs to its end with the patch */
};

/*
 * Has each of @cases judged, and fills in the four lists of failures of @patch. See behaviour.h
 * for @first_differences.
 */
void failures_compare(struct comparison *comparison, const GArray *cases,
		      GHashTable *first_differences, const struct explanation_context *context,
		      struct review_patch *patch);

#endif
