/* SPDX-License-Identifier: GPL-2.0-only */
/* The base's transcripts, which are kept beside its build for the next run. */
#ifndef DRYPMU_TOOLS_COMPARE_BASELINE_H
#define DRYPMU_TOOLS_COMPARE_BASELINE_H

#include "tools/compare/job_spec.h"
#include "tools/kernel/kernel.h"

struct baseline;

struct baseline *baseline_open(const struct kernel_build *build);
/* Saves any new transcripts. */
void baseline_close(struct baseline *baseline);

/* As job_specs_run(), but it runs only what this build has not run before.  */
GPtrArray *baseline_run(struct baseline *baseline, struct pool *pool, const GArray *specs,
			bool counting);
void baseline_keep(struct baseline *baseline, const struct job_spec *spec,
		   const struct transcript *transcript);

#endif
