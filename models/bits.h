/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef DRYPMU_MODELS_BITS_H
#define DRYPMU_MODELS_BITS_H

#include <stdint.h>

#define DRY_BIT(n) (UINT64_C(1) << (n))
/* Bits high:low, both included, as the manuals write them. */
#define DRY_MASK(high, low) ((UINT64_MAX >> (63 - (high))) & (UINT64_MAX << (low)))
#define DRY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The value of the field that the contiguous, non-empty @mask covers. */
static inline uint64_t dry_get_bits(uint64_t word, uint64_t mask)
{
	return (word & mask) >> __builtin_ctzll(mask);
}

static inline uint64_t dry_set_bits(uint64_t word, uint64_t mask, uint64_t value)
{
	return (word & ~mask) | (value << __builtin_ctzll(mask) & mask);
}

#endif
