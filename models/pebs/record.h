/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a record holds: the PEBS-REC rules. */
#ifndef DRYPMU_MODELS_PEBS_RECORD_H
#define DRYPMU_MODELS_PEBS_RECORD_H

#include "models/pebs/pebs.h"

/* More than that of any format with every group. */
#define DRY_PEBS_MOST_WORDS 256

struct dry_pebs_record {
	unsigned int size; /* in words */
	unsigned int branch_words;
	uint64_t served; /* the counters that it is for */
	uint64_t groups; /* that it has, as in MSR_PEBS_DATA_CFG */
	uint64_t words[DRY_PEBS_MOST_WORDS];
};

/* For the counters in @served, which have yet to be reloaded. */
void dry_pebs_compose(const struct dry_pebs *pebs, const struct dry_instruction *instruction,
		      uint64_t served, struct dry_pebs_record *record);

#endif
