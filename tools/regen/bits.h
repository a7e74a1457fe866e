/* SPDX-License-Identifier: GPL-2.0-only */
/* Bit arithmetic on 64-bit words. */
#ifndef DRYPMU_TOOLS_REGEN_BITS_H
#define DRYPMU_TOOLS_REGEN_BITS_H

#include <stdint.h>

#define BIT(n) (UINT64_C(1) << (n))
#define BITS(high, low) ((UINT64_MAX >> (63 - (high))) & (UINT64_MAX << (low)))

#define for_each_bit(bit, word)                                                        \
	for (uint64_t rest_ = (word), bit; rest_ && (bit = __builtin_ctzll(rest_), 1); \
	     rest_ &= rest_ - 1)

/* @mask is one run of ones. */
static inline uint64_t bits_get(uint64_t word, uint64_t mask)
{
	return (word & mask) >> __builtin_ctzll(mask);
}

static inline uint64_t bits_place(uint64_t value, uint64_t mask)
{
	return (value << __builtin_ctzll(mask)) & mask;
}

static inline uint64_t bits_largest(uint64_t mask)
{
	return bits_get(mask, mask);
}

#endif
