/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* PERF_METRICS: the TMA rules. */
#ifndef DRYPMU_MODELS_COUNTERS_METRICS_H
#define DRYPMU_MODELS_COUNTERS_METRICS_H

#include "models/counters/counters.h"

/* Adds @times the slots of @instruction, which the counter of slots has just counted. */
void dry_metrics_count(struct dry_counters *counters, const struct dry_instruction *instruction,
		       uint64_t times);
uint64_t dry_metrics_read(const struct dry_counters *counters);
void dry_metrics_write(struct dry_counters *counters, uint64_t value);
/* And the counter of slots. */
void dry_metrics_clear(struct dry_counters *counters);

#endif
