/* SPDX-License-Identifier: GPL-2.0-only */
/* The step that holds the driver's constraints to the tree's event lists: docs/constraints.md. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_CONSTRAINTS_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_CONSTRAINTS_H

#include "conformance/steps/kind.h"

/* The step "listed_events". */
void constraints_run(struct harness *harness, const cJSON *step);
extern const struct shape shape_constraints;

#endif
