/* SPDX-License-Identifier: GPL-2.0-only */
/* All that CPU 0 of a new machine does while it traces itself in ring 0. */
#ifndef DRYPMU_CONFORMANCE_UNIT_SIM_RECORDING_H
#define DRYPMU_CONFORMANCE_UNIT_SIM_RECORDING_H

#include <glib.h>

#include "sim/execute.h"

struct recorded_instruction {
	uint64_t address;
	uint64_t length;
};

struct recording {
	struct sim_machine machine; /* its RAM is gone */
	GArray *ran;		    /* struct recorded_instruction, from the first PSB on */
	GByteArray *trace;
	unsigned int psbs;
};

struct recording *recording_new(uint64_t seed, uint64_t instructions);
void recording_free(struct recording *recording);

#endif
