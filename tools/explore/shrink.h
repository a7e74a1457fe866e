/* SPDX-License-Identifier: GPL-2.0-only */
/* Makes a failing generated case as simple as it can be while it fails for the same cause. */
#ifndef DRYPMU_TOOLS_EXPLORE_SHRINK_H
#define DRYPMU_TOOLS_EXPLORE_SHRINK_H

#include "tools/explore/experiment.h"
#include "tools/explore/first_failure.h"

struct shrinking {
	struct comparison *kernels;
	const char *cause;
	/* Both are replaced as it goes. Once no finding shows before the cause, none may again. */
	struct generated_case *generated_case;
	const struct finding *after;
};

/* The result does not depend on the number of jobs. It stops early at an interruption. */
void shrink(struct shrinking *shrinking);

#endif
