/* SPDX-License-Identifier: GPL-2.0-only */
/* The ARC performance counters' capabilities, and the tables of their two areas. */
#ifndef DRYPMU_TOOLS_REGEN_ARC_ARC_H
#define DRYPMU_TOOLS_REGEN_ARC_ARC_H

#include "tools/regen/unit.h"

enum arc_capability {
	CAP_VERSION,
	CAP_SIZE,
	CAP_INTERRUPT,
	CAP_COUNTERS,
	CAP_CC_VERSION,
	CAP_CONDITIONS,
	CAP_ARC700,
	CAP_V2,
	CAP_MMU,
	CAP_COUNT
};

/* ARC-BCR-01, ARC-BCR-02. */
#define BUILD_VERSION BITS(7, 0)
#define BUILD_SIZE BITS(9, 8)
#define BUILD_INTERRUPT BIT(10)
#define BUILD_COUNTERS BITS(23, 16)
#define BUILD_CONDITIONS BITS(31, 16)

/* For a family's @needs. */
#define NEEDS_PCT BIT(CAP_VERSION)
#define NEEDS_CC BIT(CAP_CC_VERSION)
#define NEEDS_V2 BIT(CAP_V2)
#define NEEDS_INTERRUPT (NEEDS_PCT | NEEDS_V2 | BIT(CAP_INTERRUPT))

extern const struct family arc_register_families[], arc_caps_families[];

#endif
