/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a saved vector as `drypmu run` would, and prints what that would print. */
#ifndef DRYPMU_TOOLS_EXPLORE_REPLAY_H
#define DRYPMU_TOOLS_EXPLORE_REPLAY_H

#include "conformance/suite/explanation.h"
#include "tools/explore/experiment.h"

/* The seed and the CPU are those of @generated_case, which @path holds. */
bool replay_print(const char *path, const struct generated_case *generated_case,
		  const struct catalog *catalog, struct comparison *kernels,
		  const struct explanation_context *context, GError **error);

#endif
