/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts of what the hardware has done, on all CPUs together, for "expect" steps. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_HARDWARE_COUNTS_H
#define DRYPMU_CONFORMANCE_MONITORS_HARDWARE_COUNTS_H

#include "conformance/harness/harness.h"

struct hardware_counts {
	uint64_t trace_bytes;
	uint64_t pmis;
	uint64_t complaints; /* lines of the kernel's log */
	uint64_t interrupts[256];
};

const struct hardware_counts *hardware_counts_of(struct harness *harness);

#endif
