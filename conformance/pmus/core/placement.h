/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds out from the registers of a CPU where the driver puts a raw event. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_PLACEMENT_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_PLACEMENT_H

#include "conformance/harness/opened.h"

struct placement_request {
	uint64_t config, config1;
	unsigned int precise_ip;
	unsigned int copies;	/* at most; they are one group, so each needs its own counter */
	uint64_t rival_config1; /* if not 0, a copy with this value comes before the others */
};

struct placement {
	bool refused;		      /* even the first copy */
	uint64_t used;		      /* a set of counters */
	struct dry_counters counters; /* while the copies were on */
};

/* Stands for all the events that are tried on @cpu. NULL if the kernel has no such @pmu. */
struct opened *placement_begin(struct harness *harness, const char *pmu, unsigned int cpu);
void placement_end(struct harness *harness, struct opened *stand_in);
void placement_try(struct harness *harness, struct opened *stand_in,
		   const struct placement_request *request, struct placement *placement);

#endif
