/* SPDX-License-Identifier: GPL-2.0-only */
/* A temporary folder to which the cases of one run add their gcov counts. */
#ifndef DRYPMU_TOOLS_COVERAGE_COUNTERS_H
#define DRYPMU_TOOLS_COVERAGE_COUNTERS_H

#include "tools/launcher.h"

struct counters;

/* @build, which is not a plain one, must outlive the result. */
struct counters *counters_new(const struct kernel_build *build, GError **error);
/* Removes the folder. */
void counters_free(struct counters *counters);

/* For runners whose cases are to count. It points into @counters. */
struct runner_launcher counters_launcher(const struct counters *counters);

#endif
