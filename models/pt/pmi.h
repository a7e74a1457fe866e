/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The ToPA interrupt and its skid: PT-TOPA-07, PT-TOPA-08, PT-PSB-10. */
#ifndef DRYPMU_MODELS_PT_PMI_H
#define DRYPMU_MODELS_PT_PMI_H

#include "models/skid.h"

struct dry_pt;

#define DRY_PT_MOST_SKID 300

struct dry_pt_pmi {
	uint64_t due; /* DRY_NEVER if none is on its way */
	struct dry_skid skid;
};

void dry_pt_pmi_signal(struct dry_pt *pt);
/* At enable: signals again a PMI that no handler has acknowledged. */
void dry_pt_pmi_start(struct dry_pt *pt);
void dry_pt_pmi_deliver(struct dry_pt *pt);

#endif
