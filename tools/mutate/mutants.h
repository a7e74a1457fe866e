/* SPDX-License-Identifier: GPL-2.0-only */
/* `drypmu mutate` without --bugs */
#ifndef DRYPMU_TOOLS_MUTATE_MUTANTS_H
#define DRYPMU_TOOLS_MUTATE_MUTANTS_H

#include "tools/mutate/context.h"

/*
 * Reports on @count mutants of each file that @sources name, and returns the exit status. A @count
 * of 0 asks for the default.
 */
int try_mutants(struct mutate_context *context, const GArray *sources, unsigned int count);

#endif
