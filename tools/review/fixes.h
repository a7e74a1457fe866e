/* SPDX-License-Identifier: GPL-2.0-only */
/* What a patch does to the failures that the base has. */
#ifndef DRYPMU_TOOLS_REVIEW_FIXES_H
#define DRYPMU_TOOLS_REVIEW_FIXES_H

#include "tools/review/failures.h"

/* @cases are of struct failing_case, and have been judged. */
void fixes_compare(struct judge *judge, const GArray *cases, struct review_patch *patch);

#endif
