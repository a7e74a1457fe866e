/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The one source of variation: SplitMix64, so that a seed means the same on every host. */
#ifndef DRYPMU_MODELS_RANDOM_H
#define DRYPMU_MODELS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t dry_random(uint64_t *state)
{
	uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return mixed ^ mixed >> 31;
}

/* From @least to @most, both included. */
static inline uint32_t dry_random_between(uint64_t *state, uint32_t least, uint32_t most)
{
	return least + (uint32_t)((dry_random(state) >> 32) * (most - least + UINT64_C(1)) >> 32);
}

static inline bool dry_one_in(uint64_t *state, uint32_t chances)
{
	return dry_random_between(state, 1, chances) == 1;
}

#endif
