/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The cycles that an interrupt takes from its cause to the core. */
#ifndef DRYPMU_MODELS_SKID_H
#define DRYPMU_MODELS_SKID_H

#include "models/port.h"
#include "models/random.h"

/* All zero leaves each one to the seed. */
struct dry_skid {
	bool is_fixed;
	uint64_t cycles;
};

static inline void dry_skid_fix(struct dry_skid *skid, uint64_t cycles)
{
	*skid = (struct dry_skid){ .is_fixed = true, .cycles = cycles };
}

/* DRY_NEVER if the clock cannot count that far. */
static inline uint64_t dry_cycle_after(uint64_t now, uint64_t cycles)
{
	return cycles < DRY_NEVER - now ? now + cycles : DRY_NEVER;
}

/* When an interrupt that is caused @now arrives. A seeded skid is from 0 to @most. */
static inline uint64_t dry_skid_end(const struct dry_skid *skid, uint64_t now, uint64_t *random,
				    uint32_t most)
{
	return dry_cycle_after(now,
			       skid->is_fixed ? skid->cycles : dry_random_between(random, 0, most));
}

#endif
