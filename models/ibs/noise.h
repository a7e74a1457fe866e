/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Values for what the workload does not decide, and for fields that software must not trust. */
#ifndef DRYPMU_MODELS_IBS_NOISE_H
#define DRYPMU_MODELS_IBS_NOISE_H

#include "models/bits.h"
#include "models/random.h"

/* Canonical, with bits in its upper half, so that a truncated or zeroed copy differs. */
static inline uint64_t dry_ibs_noise_address(uint64_t *random)
{
	return (dry_random(random) & DRY_MASK(46, 0)) | DRY_BIT(32);
}

/* The cycles of a page walk. */
static inline uint32_t dry_ibs_refill_latency(uint64_t *random)
{
	return dry_random_between(random, 8, 63);
}

/* For the latency fields, which have 16 bits. */
static inline uint32_t dry_ibs_saturate(uint32_t cycles)
{
	return cycles < UINT16_MAX ? cycles : UINT16_MAX;
}

#endif
