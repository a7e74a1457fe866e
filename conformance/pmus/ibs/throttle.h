/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_THROTTLE_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_THROTTLE_H

#include "conformance/pmus/ibs/engines.h"

/* At the end of an NMI whose sample has completed a period. */
void ibs_throttle_see_period(struct harness *harness, const struct ibs_engine *engine,
			     bool recorded);

#endif
