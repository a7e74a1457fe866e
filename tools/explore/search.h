/* SPDX-License-Identifier: GPL-2.0-only */
/* The loop: generate a round of cases, run them, keep what is new, and shrink what fails. */
#ifndef DRYPMU_TOOLS_EXPLORE_SEARCH_H
#define DRYPMU_TOOLS_EXPLORE_SEARCH_H

#include "tools/explore/experiment.h"
#include "tools/explore/next_case.h"
#include "tools/explore/results.h"

struct search {
	const struct catalog *catalog;
	struct explanation_context context;
	uint64_t seed;
	const GArray *targets; /* struct target */
	struct comparison *kernels;
	struct results *results;
	const char *folder;
	uint64_t count, seconds; /* it ends at whichever comes first; 0 is no limit */
};

/* False if a vector cannot be saved. */
bool search_run(const struct search *search, GError **error);

#endif
