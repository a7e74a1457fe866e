/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines that each case runs, which are kept beside the counting build for the next time. */
#ifndef DRYPMU_TOOLS_MUTATE_REACH_CACHE_H
#define DRYPMU_TOOLS_MUTATE_REACH_CACHE_H

#include "tools/compare/instance.h"
#include "tools/gcov/counters.h"

/*
 * Fills in the reach of each struct target in @targets, running only the cases of @base that the
 * build of @counters has not run for those files. The counters are by case.
 */
bool reach_cache_fill(const GPtrArray *targets, const struct instance *base,
		      const struct counters *counters, GError **error);

#endif
