/* SPDX-License-Identifier: GPL-2.0-only */
/* Whole cases: fresh ones, and variations of those that reached new code. */
#ifndef DRYPMU_TOOLS_EXPLORE_BREED_H
#define DRYPMU_TOOLS_EXPLORE_BREED_H

#include "tools/explore/corpus.h"

/* One unit's share of a search. */
struct field {
	const struct pmu *pmu;
	unsigned int units;  /* a bit for each that may have events beside it */
	GPtrArray *profiles; /* those that have the unit */
	struct corpus *corpus;
};

struct generated_case *breed(const struct field *field, uint64_t *dice);

#endif
