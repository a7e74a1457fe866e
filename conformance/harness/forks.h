/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Copies of a running case, which try a point of a sweep and run on to the end. A fork costs more
 * than the run does, so one that gets there is rewound, and goes on to the next point.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_FORKS_H
#define DRYPMU_CONFORMANCE_HARNESS_FORKS_H

#include "conformance/harness/harness.h"

/*
 * Counts a point. True in the process that is to take the disturbance there: a fork, or with
 * job.point the case itself. From then on its messages name the point.
 */
bool forks_try_point(struct harness *harness);
/* Forks. True in the child; the parent waits for it to end, and gets its wait status. */
bool forks_run_child(struct harness *harness, int *status);

/* Where a case has nothing left to judge. A fork that can try another point does not return. */
void forks_end_try(void);
/* Tells how many points have been tried so far. */
void forks_tell_count(struct harness *harness);
/* The case is in error if it has not reached job.point. */
void forks_check_point(struct harness *harness);

#endif
