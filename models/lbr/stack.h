/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The entries, and the form that each kind gives a branch. */
#ifndef DRYPMU_MODELS_LBR_STACK_H
#define DRYPMU_MODELS_LBR_STACK_H

#include "models/lbr/lbr.h"

/* A taken branch, an interrupt or an abort. */
struct dry_branch {
	uint64_t from, to;
	uint64_t wrong_path;
	enum dry_flow_kind kind;
	uint8_t fused_length;
	bool mispredicted;
	bool in_transaction;
};

void dry_lbr_push(struct dry_lbr *lbr, const struct dry_branch *branch);
/* For a return in call-stack mode. */
void dry_lbr_pop(struct dry_lbr *lbr);
void dry_lbr_clear(struct dry_lbr *lbr);
/* @address with the bits from @bits up equal to the one below them. */
uint64_t dry_sign_extend(uint64_t address, unsigned int bits);

#endif
