/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The walk through tables of physical addresses: the PT-TOPA rules, PT-ERR-03 to PT-ERR-09. */
#ifndef DRYPMU_MODELS_PT_TOPA_H
#define DRYPMU_MODELS_PT_TOPA_H

#include <stdbool.h>

struct dry_pt;

/* Finds the region that the output MSRs name. False after an operational error. */
bool dry_pt_topa_open(struct dry_pt *pt);
/* The output offset has grown: interrupts, stops or moves to the next region as that requires. */
void dry_pt_topa_advance(struct dry_pt *pt);

#endif
