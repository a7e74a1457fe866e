/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Receives the events of the machine and the kernel: updates the harness, then calls the monitors.
 */
#ifndef DRYPMU_CONFORMANCE_RUNNER_DISPATCH_H
#define DRYPMU_CONFORMANCE_RUNNER_DISPATCH_H

#include "conformance/harness/harness.h"

void dispatch_hardware(void *harness, const struct sim_event *event);
void dispatch_kernel(void *harness, const struct linux_event *event);

#endif
