/* SPDX-License-Identifier: GPL-2.0-only */
/* A count that is known only within bounds. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_TALLY_H
#define DRYPMU_CONFORMANCE_MONITORS_TALLY_H

#include <stdbool.h>
#include <stdint.h>

struct tally {
	uint64_t least;
	uint64_t most;
};

static inline bool tally_admits(struct tally tally, uint64_t count)
{
	return count >= tally.least && count <= tally.most;
}

/* Such as "3 to 5". The caller frees it. */
char *tally_text(struct tally tally);

#endif
