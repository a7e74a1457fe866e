/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_PERIOD_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_PERIOD_H

#include "conformance/pmus/ibs/engines.h"

/* What a correct driver may take a number of fetches, ops or cycles to be. */
struct span {
	uint64_t least;
	uint64_t most;
	uint64_t told; /* what the registers have told it for certain */
};

/* While an engine runs, the count may lag by what it has counted since it was armed. */
struct span ibs_allowed_count(const struct opened *opened);

/* Whether a record may be that of an earlier sample, which it then is. */
bool ibs_take_late_record(const struct opened *opened);

#endif
