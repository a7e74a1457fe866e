/* SPDX-License-Identifier: GPL-2.0-only */
/* Whole cases: fresh ones, and variations of those that reached new code. */
#ifndef DRYPMU_TOOLS_EXPLORE_NEXT_CASE_H
#define DRYPMU_TOOLS_EXPLORE_NEXT_CASE_H

#include "tools/explore/corpus.h"

/* One unit's share of a search. */
struct target {
	const struct pmu *pmu;
	unsigned int units;  /* a bit for each that may have events beside it */
	GPtrArray *profiles; /* those that have the unit */
	struct corpus *corpus;
};

struct generated_case *next_case(const struct target *target, uint64_t *dice);

#endif
