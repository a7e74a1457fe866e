/* SPDX-License-Identifier: GPL-2.0-only */
/* Where both event streams arrive: the bench keeps its books, then the monitors hear. */
#ifndef DRYPMU_CONFORMANCE_BENCH_OBSERVE_H
#define DRYPMU_CONFORMANCE_BENCH_OBSERVE_H

#include "conformance/bench/bench.h"

void observe_hardware(void *bench, const struct sim_event *event);
void observe_kernel(void *bench, const struct linux_event *event);

#endif
