/* SPDX-License-Identifier: GPL-2.0-only */
/* The edits that make a generated case simpler, numbered from the largest to the smallest. */
#ifndef DRYPMU_TOOLS_EXPLORE_SIMPLIFY_H
#define DRYPMU_TOOLS_EXPLORE_SIMPLIFY_H

#include "tools/explore/generated_case.h"

struct simplification {
	unsigned int kind;
	unsigned int place;
};

/*
 * Returns the generated case that the first possible edit from @next on gives, and moves @next to
 * that edit. NULL if there is none.
 */
struct generated_case *simplify(const struct generated_case *generated_case,
				struct simplification *next);

#endif
