/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the data MSRs say about a fetch or an op. A field that is not valid holds noise. */
#ifndef DRYPMU_MODELS_IBS_SAMPLE_H
#define DRYPMU_MODELS_IBS_SAMPLE_H

#include "models/instruction.h"

struct dry_ibs;

struct dry_ibs_fetch_sample {
	uint64_t linear;
	uint64_t physical;
	uint64_t extended;
};

struct dry_ibs_op_sample {
	uint64_t rip;
	uint64_t data;
	uint64_t data2;
	uint64_t data3;
	uint64_t data4;
	uint64_t linear;
	uint64_t physical;
	uint64_t target;
};

/* Both fill in the fetch sample, and return the status bits for IBS_FETCH_CTL. */
uint64_t dry_ibs_sample_fetch(struct dry_ibs *ibs, const struct dry_reference *fetch);
uint64_t dry_ibs_sample_aborted_fetch(struct dry_ibs *ibs, uint64_t address);

/* Fills in the op sample. An instruction's ops are numbered from 0. */
void dry_ibs_sample_op(struct dry_ibs *ibs, const struct dry_instruction *instruction, uint32_t op);

static inline enum dry_data_access dry_ibs_op_access(const struct dry_instruction *instruction,
						     uint32_t op)
{
	return op == 0 ? instruction->access : DRY_NO_DATA;
}

#endif
