/* SPDX-License-Identifier: GPL-2.0-only */
/* Which samples an IBS event's filters keep from its user. */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_FILTER_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_FILTER_H

#include "conformance/pmus/ibs/engines.h"

/* May the sample that the NMI under way has served go without a record? */
bool ibs_may_drop(const struct ibs_engine *engine);

#endif
