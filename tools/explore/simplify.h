/* SPDX-License-Identifier: GPL-2.0-only */
/* The small edits that make a sketch simpler, numbered from the boldest on. */
#ifndef DRYPMU_TOOLS_EXPLORE_SIMPLIFY_H
#define DRYPMU_TOOLS_EXPLORE_SIMPLIFY_H

#include "tools/explore/sketch.h"

struct simplification {
	unsigned int kind;
	unsigned int place;
};

/*
 * Returns the sketch that the first possible edit from @next on gives, and moves @next to that
 * edit. NULL if there is none.
 */
struct sketch *simplify(const struct sketch *sketch, struct simplification *next);

#endif
