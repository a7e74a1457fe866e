/* SPDX-License-Identifier: GPL-2.0-only */
/* `drypmu mutate --bugs` */
#ifndef DRYPMU_TOOLS_MUTATE_PUT_BACK_H
#define DRYPMU_TOOLS_MUTATE_PUT_BACK_H

#include "tools/mutate/bug.h"
#include "tools/mutate/context.h"

/* Reports on each struct bug in turn, and returns the exit status. */
int put_back(struct mutate_context *context, const GArray *bugs);

#endif
