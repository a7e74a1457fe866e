/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The buffer in memory, and the interrupt at its threshold: the BTS-DS, BUF and INT rules. */
#ifndef DRYPMU_MODELS_BTS_BUFFER_H
#define DRYPMU_MODELS_BTS_BUFFER_H

#include "models/bts/bts.h"

void dry_bts_store(struct dry_bts *bts, const struct dry_bts_record *record);

#endif
