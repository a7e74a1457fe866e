/* SPDX-License-Identifier: GPL-2.0-only */
/* The core counters on a mock CPU. */
#ifndef DRYPMU_CONFORMANCE_UNIT_COUNTERS_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_COUNTERS_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/counters/counters.h"

#define COUNTING (DRY_EVTSEL_EN | DRY_EVTSEL_USR | DRY_EVTSEL_OS)

enum rig_part {
	INTEL_V4,	 /* 4 general and 3 fixed counters */
	INTEL_V6_HYBRID, /* leaf 0AH says the same; full-width writes */
	AMD_LEGACY,
	AMD_EXTENDED,
	AMD_V2,
	NOT_X86,
};

extern struct dry_counters counters;

void rig_start(enum rig_part part, uint64_t seed);
/* These fail the test if the access faults. */
void rig_write(uint32_t msr, uint64_t value);
uint64_t rig_read(uint32_t msr);

#endif
