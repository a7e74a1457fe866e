/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* AMD's branch sampling: the BRS rules. */
#ifndef DRYPMU_MODELS_LBR_BRS_H
#define DRYPMU_MODELS_LBR_BRS_H

#include "models/lbr/stack.h"

/* A write to DbgExtnCfg. */
void dry_brs_configure(struct dry_lbr *lbr, uint64_t value);
void dry_brs_record(struct dry_lbr *lbr, const struct dry_branch *branch);

#endif
