/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs generated cases, and has them judged as `drypmu run` would. */
#ifndef DRYPMU_TOOLS_EXPLORE_EXPERIMENT_H
#define DRYPMU_TOOLS_EXPLORE_EXPERIMENT_H

#include "conformance/observe/edges.h"
#include "tools/compare/comparison.h"
#include "tools/explore/generated_case.h"

struct experiment {
	const struct generated_case *generated_case;
	struct vector_case
		vector; /* these two are the generated case, for the outcome to point to */
	struct trial trial;
	struct outcome *outcome;
	struct edges *edges; /* NULL unless they were asked for */
};

/* Returns a struct experiment for each of @generated_cases. */
GArray *experiments_run(struct comparison *kernels, const GPtrArray *generated_cases,
			bool with_edges);

#endif
