/* SPDX-License-Identifier: GPL-2.0-only */
/* A sample of cpu-clock or task-clock describes the code that a timer interrupted. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_CLOCK_SAMPLES_H
#define DRYPMU_CONFORMANCE_MONITORS_CLOCK_SAMPLES_H

#include "conformance/harness/opened.h"
#include "conformance/harness/sample.h"

/* At the end of the interval in which it was written. */
void clock_samples_check(struct harness *harness, const struct opened *opened,
			 const struct sample *sample);

#endif
