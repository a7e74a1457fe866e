/* SPDX-License-Identifier: GPL-2.0-only */
/* A kernel of the series, and which of its lines the plan's cases run. */
#ifndef DRYPMU_TOOLS_REVIEW_COUNTED_KERNEL_H
#define DRYPMU_TOOLS_REVIEW_COUNTED_KERNEL_H

#include "tools/compare/instance.h"
#include "tools/gcov/counters.h"

struct counted_kernel {
	struct kernel_build *build;
	struct instance *instance;
	struct counters *counters; /* NULL until its lines have been counted */
};

/* Takes @build over. */
struct counted_kernel *counted_new(struct kernel_build *build, const struct plan *plan);
void counted_free(struct counted_kernel *counted);

/* Runs the plan, which fills in the kernel instance's transcripts too. Later runs do not count. */
bool counted_run(struct counted_kernel *counted, GError **error);
/* For the base, whose counts are kept beside its build. Does nothing if it has them already. */
bool counted_run_as_base(struct counted_kernel *counted, GError **error);

#endif
