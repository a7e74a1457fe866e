/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Saves and restores a process's memory: every private page but the caller's stack, the C library's
 * too. That is much faster than a fork, whose child faults each page in anew.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_CHECKPOINT_H
#define DRYPMU_CONFORMANCE_HARNESS_CHECKPOINT_H

#include <stdbool.h>

struct checkpoint;

/* In a process of one thread. NULL if it cannot be done, as without /proc or under ASan. */
const struct checkpoint *checkpoint_take(void);

/*
 * False if the process has kept a new mapping or descriptor, has touched too much memory for this
 * to save time, or has used half a second of CPU time. The caller must then exit.
 */
bool checkpoint_restore(const struct checkpoint *checkpoint);

#endif
