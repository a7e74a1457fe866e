/* SPDX-License-Identifier: GPL-2.0-only */
/* A set of edges, each from one basic block of the code under test to the next, by their hash. */
#ifndef DRYPMU_DRIVER_EDGES_H
#define DRYPMU_DRIVER_EDGES_H

#include <stdint.h>

#define EDGE_BITS 17
#define EDGE_WORDS ((1U << EDGE_BITS) / 64)

struct edges {
	uint64_t words[EDGE_WORDS];
};

#endif
