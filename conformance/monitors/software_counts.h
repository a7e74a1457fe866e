/* SPDX-License-Identifier: GPL-2.0-only */
/* A software event counts, and samples, the faults, switches and time that the case has caused. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_SOFTWARE_COUNTS_H
#define DRYPMU_CONFORMANCE_MONITORS_SOFTWARE_COUNTS_H

#include "conformance/harness/opened.h"
#include "conformance/monitors/tally.h"

/* At any moment of the current interval so far, with its children, since it was last reset. */
struct tally software_counts_of(const struct harness *harness, const struct opened *opened);

#endif
