/* SPDX-License-Identifier: GPL-2.0-only */
/* The step by which another part of the kernel calls x86's core driver. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_REQUESTS_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_REQUESTS_H

#include "conformance/steps/kind.h"

/* Ends with NULL. */
extern const char *const core_request_names[];

void core_run_request(struct harness *harness, const cJSON *step);

#endif
