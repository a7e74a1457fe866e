/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a record says of a load or a store: PEBS-REC-05. */
#ifndef DRYPMU_MODELS_PEBS_MEMORY_H
#define DRYPMU_MODELS_PEBS_MEMORY_H

#include "models/pebs/pebs.h"

struct dry_pebs_memory {
	uint64_t address, source, latency;
};

struct dry_pebs_memory dry_pebs_memory_of(const struct dry_pebs *pebs,
					  const struct dry_instruction *instruction,
					  uint64_t served);

#endif
