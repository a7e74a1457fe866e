/* SPDX-License-Identifier: GPL-2.0-only */
/* What the failures of one experiment amount to. */
#ifndef DRYPMU_TOOLS_EXPLORE_FIRST_FAILURE_H
#define DRYPMU_TOOLS_EXPLORE_FIRST_FAILURE_H

#include "conformance/suite/outcome.h"

/* It points into the outcome. */
struct first_failure {
	const struct finding *finding; /* the first that showed before @failure, or NULL */
	/*
	 * The first failure that is not known, else the first error. Later ones may follow from it.
	 */
	const struct failure *failure;
};

struct first_failure first_failure_of(const struct outcome *outcome);

/*
 * A string that is equal for failures of different cases that are one bug. Free it with g_free().
 */
char *cause_of(const struct failure *failure);

#endif
