/* SPDX-License-Identifier: GPL-2.0-only */
/* A random walk through all that a core can do, during which its blocks are programmed anew. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_WALK_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_WALK_H

#include "conformance/unit/properties/test_machine.h"

/* How time passes. These must not draw from test.random. */
struct pace {
	void (*run)(uint64_t instructions);
	void (*spin)(uint64_t instructions); /* ARC only */
	void (*idle)(uint64_t cycles);
};

/* Passes each span of time in as few calls as the machine allows. */
extern const struct pace pace_at_once;

/* @units has a bit for each block to program. The walk begins with that, and ends in ring 0. */
void walk(const struct pace *pace, unsigned int units, unsigned int moves);

#endif
