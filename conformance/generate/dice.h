/* SPDX-License-Identifier: GPL-2.0-only */
/* Random choices. @dice is the state of dry_random(), so a seed means the same on every host. */
#ifndef DRYPMU_CONFORMANCE_GENERATE_DICE_H
#define DRYPMU_CONFORMANCE_GENERATE_DICE_H

#include <glib.h>
#include <stdbool.h>

#include "models/random.h"

static inline bool dice_one_in(uint64_t *dice, uint32_t count)
{
	return dry_random_between(dice, 1, count) == 1;
}

static inline uint32_t dice_below(uint64_t *dice, uint32_t count)
{
	return dry_random_between(dice, 0, count - 1);
}

/* From @least, which is not 0, to @most. Each order of magnitude is as likely as another. */
static inline uint32_t dice_size(uint64_t *dice, uint32_t least, uint32_t most)
{
	const uint32_t low = least << dice_below(dice, g_bit_storage(most / least));

	return dry_random_between(dice, low, MIN(2 * (uint64_t)low - 1, most));
}

#define DICE_PICK(dice, array) ((array)[dice_below(dice, G_N_ELEMENTS(array))])
#define DICE_WORD(dice, ...) DICE_PICK(dice, ((const char *const[]){ __VA_ARGS__ }))

#endif
