/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where a record goes, and where the reset values come from. */
#ifndef DRYPMU_MODELS_PEBS_OUTPUT_H
#define DRYPMU_MODELS_PEBS_OUTPUT_H

#include "models/pebs/record.h"

/* False if there is no room. Raises the interrupt if that is due. */
bool dry_pebs_output(struct dry_pebs *pebs, const struct dry_pebs_record *record);
uint64_t dry_pebs_reset_value(const struct dry_pebs *pebs, unsigned int number);

#endif
