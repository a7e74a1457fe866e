/* SPDX-License-Identifier: GPL-2.0-only */
/* The base's transcripts, which are kept beside its build for the next run. */
#ifndef DRYPMU_TOOLS_COMPARE_BASELINE_H
#define DRYPMU_TOOLS_COMPARE_BASELINE_H

#include "tools/compare/question.h"
#include "tools/kernel/kernel.h"

struct baseline;

struct baseline *baseline_open(const struct kernel_build *build);
/* Saves what it has learnt. */
void baseline_close(struct baseline *baseline);

/* As questions_ask(), but it runs only what this build has not run before.  */
GPtrArray *baseline_ask(struct baseline *baseline, struct pool *pool, const GArray *questions,
			bool counting);
void baseline_keep(struct baseline *baseline, const struct question *question,
		   const struct transcript *transcript);

#endif
