/* SPDX-License-Identifier: GPL-2.0-only */
/* A checkpoint with the stack and the registers, so that a process can run on from it again. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_REWIND_H
#define DRYPMU_CONFORMANCE_HARNESS_REWIND_H

#include <stdbool.h>

/* Without this, rewind_mark() does nothing. It holds for forks too, if they run one at a time. */
bool rewind_prepare(void);

/*
 * Call it at most once in a process. It returns again at each rewind_to_mark(), and only shared
 * memory tells which time it is.
 */
void rewind_mark(void);

/* Returns if there is no mark. If memory cannot be restored, the process exits with status 0. */
void rewind_to_mark(void);

#endif
