/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What happens when TraceEn changes, and what changes it besides WRMSR. */
#ifndef DRYPMU_MODELS_PT_TRACE_EN_H
#define DRYPMU_MODELS_PT_TRACE_EN_H

#include "models/core.h"

struct dry_pt;

/* Sets TraceEn, by the instruction at @ip. */
void dry_pt_enable(struct dry_pt *pt, uint64_t ip);
/* Clears TraceEn if it is set; @ip is the first instruction that is not traced. */
void dry_pt_disable(struct dry_pt *pt, uint64_t ip);

void dry_pt_smi(struct dry_pt *pt, const struct dry_flow *flow);
void dry_pt_rsm(struct dry_pt *pt, const struct dry_flow *flow);
void dry_pt_vmxon(struct dry_pt *pt, const struct dry_flow *flow);

#endif
