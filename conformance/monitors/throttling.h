/* SPDX-License-Identifier: GPL-2.0-only */
/* An event is throttled at perf_event_max_sample_rate, not below, and goes on at the next tick. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_THROTTLING_H
#define DRYPMU_CONFORMANCE_MONITORS_THROTTLING_H

#include "conformance/harness/opened.h"

/* Also true if its records would not tell. */
bool throttling_may_hold(const struct opened *opened);

#endif
