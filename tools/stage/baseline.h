/* SPDX-License-Identifier: GPL-2.0-only */
/* The base's transcripts, which are kept beside its build for the next run. */
#ifndef DRYPMU_TOOLS_STAGE_BASELINE_H
#define DRYPMU_TOOLS_STAGE_BASELINE_H

#include "tools/stage/stage.h"

/* Fills @base->transcripts, running only the cases that this very build has not run before. */
void baseline_run(struct stage *base);

#endif
