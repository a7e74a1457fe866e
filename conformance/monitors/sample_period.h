/* SPDX-License-Identifier: GPL-2.0-only */
/* A sampling event of the core counters gives one sample for each period. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_SAMPLE_PERIOD_H
#define DRYPMU_CONFORMANCE_MONITORS_SAMPLE_PERIOD_H

#include "conformance/monitors/counted.h"

/*
 * For an event whose samples wait: the hardware has taken one, and the next period begins. A driver
 * may count the
 * @excess of the last towards it.
 */
void sample_period_end(struct harness *harness, struct counted *counted, unsigned int cpu,
		       uint64_t excess);

#endif
