/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Sleep, wake and changes of frequency: the PT-PWR rules. */
#ifndef DRYPMU_MODELS_PT_POWER_H
#define DRYPMU_MODELS_PT_POWER_H

#include "models/core.h"

struct dry_pt;

/* HLT or MWAIT. */
void dry_pt_sleep(struct dry_pt *pt, const struct dry_flow *flow);
void dry_pt_wake(struct dry_pt *pt);
void dry_pt_frequency_change(struct dry_pt *pt);

#endif
