/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of IBS's descriptor that are functions in other files. */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_PARTS_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_PARTS_H

#include "conformance/harness/pmu.h"

uint64_t ibs_circumstances(struct harness *harness, const struct opened *opened);

#endif
