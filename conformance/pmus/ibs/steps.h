/* SPDX-License-Identifier: GPL-2.0-only */
/* The member "ibs_firmware" of a case's "machine". */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_STEPS_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_STEPS_H

#include "conformance/steps/step.h"
#include "sim/machine.h"

extern const struct shape shape_ibs_firmware;

/* @faults may be NULL. */
struct sim_ibs_firmware ibs_firmware_from(const cJSON *faults);

#endif
