/* SPDX-License-Identifier: GPL-2.0-only */
/* What ARC's conditions count. */
#ifndef DRYPMU_CONFORMANCE_PMUS_ARC_COUNTS_H
#define DRYPMU_CONFORMANCE_PMUS_ARC_COUNTS_H

#include "conformance/monitors/count_meaning.h"

enum meaning meaning_of_arc_condition(const struct harness *harness, uint64_t number);

#endif
