/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Changes of flow that can also change the enables: PT-FLOW-03 to PT-FLOW-09, PT-FLOW-12. */
#ifndef DRYPMU_MODELS_PT_TRANSFER_H
#define DRYPMU_MODELS_PT_TRANSFER_H

#include "models/core.h"

struct dry_pt;

/* Tests a taken near branch against the address ranges. True if that was all there is to send. */
bool dry_pt_cross_ranges(struct dry_pt *pt);
/* A far branch, an IRET or a VM entry. */
void dry_pt_far_branch(struct dry_pt *pt, const struct dry_flow *flow);
/* An interrupt, a fault, an abort or a VM exit. */
void dry_pt_asynchronous(struct dry_pt *pt, const struct dry_flow *flow);
void dry_pt_mov_cr3(struct dry_pt *pt, const struct dry_flow *flow);
/* XBEGIN or XEND. */
void dry_pt_transaction(struct dry_pt *pt, const struct dry_flow *flow);
/* The core has reached a stop range. */
void dry_pt_trace_stop(struct dry_pt *pt);

#endif
