/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Random programming that the rules allow on the test's CPU, which has to be in ring 0. Each
 * function stops its block, and mostly starts it afresh, not far from its next interrupt.
 */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_LEGAL_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_LEGAL_H

#include "conformance/unit/properties/test_machine.h"

/* The address spaces of a test are 1 to LEGAL_SPACES. */
#define LEGAL_SPACES 2
#define LEGAL_CR3(space) ((uint64_t)(space)*SIM_PAGE_SIZE)

bool legal_has(const struct profile *profile, enum sim_unit_id unit);
#define for_each_profile_with(profile, unit) \
	for_each_profile(profile)            \
		if (legal_has(profile, unit))

/* Does nothing if the part lacks @unit. */
void legal_program(enum sim_unit_id unit);

void legal_program_pt(void);

#endif
