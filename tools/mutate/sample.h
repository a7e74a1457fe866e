/* SPDX-License-Identifier: GPL-2.0-only */
/* `drypmu mutate` without --bugs */
#ifndef DRYPMU_TOOLS_MUTATE_SAMPLE_H
#define DRYPMU_TOOLS_MUTATE_SAMPLE_H

#include "tools/mutate/campaign.h"

/* Reports on @count mutants of each file that @words name, and returns the exit status. */
int sample_mutants(struct campaign *campaign, char **words, unsigned int count);

#endif
