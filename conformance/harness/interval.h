/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The time of a case is cut into intervals. In one, either only the workload runs, or the kernel
 * does some work to its end. A manual cannot say at which instruction of that work an event starts
 * or a record is stamped, so the monitors allow any moment of the interval.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_INTERVAL_H
#define DRYPMU_CONFORMANCE_HARNESS_INTERVAL_H

#include "conformance/harness/harness.h"

void interval_enter_kernel(struct harness *harness);
/* No operation is under way, and no interrupt is pending. */
void interval_settle(struct harness *harness);
void interval_see_kernel(struct harness *harness, const struct linux_event *event);

#endif
