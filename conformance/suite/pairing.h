/* SPDX-License-Identifier: GPL-2.0-only */
/* Pairs the failures of the base with those of the patched kernel, in one case. */
#ifndef DRYPMU_CONFORMANCE_SUITE_PAIRING_H
#define DRYPMU_CONFORMANCE_SUITE_PAIRING_H

#include "conformance/suite/outcome.h"

enum side {
	SIDE_BASE,
	SIDE_PATCHED,
	SIDES,
};

struct line_follower {
	/*
	 * The number that the line of @place on @side has on the other; 0 if the patch changes it.
	 */
	unsigned int (*follow)(struct line_follower *follower, enum side side,
			       const struct place *place);
};

/*
 * A new array with, for each failure of @after, the one of @before that it is; or NULL. Two are
 * one if they are alike and, where a place is to blame, it is the same line. A line that the patch
 * changes, moves or takes out of the way can stand for one other line.
 */
GPtrArray *pair_failures(struct line_follower *follower, const struct outcome *before,
			 const struct outcome *after);
/* Is @old, or one that is the same, among @pairs? */
bool pairs_hold(const GPtrArray *pairs, const struct failure *old);

#endif
