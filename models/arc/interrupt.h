/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Requests and the line that they drive: ARC-INT-02 to ARC-INT-05. */
#ifndef DRYPMU_MODELS_ARC_INTERRUPT_H
#define DRYPMU_MODELS_ARC_INTERRUPT_H

#include "models/arc/pct.h"

/* Counter @n has reached its limit. */
void dry_arc_request(struct dry_arc *arc, unsigned int n);
/* A write of @bits to INT_ACT. */
void dry_arc_acknowledge(struct dry_arc *arc, uint32_t bits);

#endif
