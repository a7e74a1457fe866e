/* SPDX-License-Identifier: GPL-2.0-only */
/* Register cases need no kernel, so they run on the core that its build leaves idle. */
#ifndef DRYPMU_TOOLS_RUN_EARLY_H
#define DRYPMU_TOOLS_RUN_EARLY_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct early;

/* NULL if that cannot be done, which costs only time. */
struct early *early_start(const GArray *trials, uint64_t seed);

/* Stops it. Returns, for each trial, whether it has passed without a word; NULL for NULL. */
bool *early_finish(struct early *early);

#endif
