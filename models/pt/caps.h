/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What one part can do, read once from its identity: PT-ID-01 to PT-ID-06. */
#ifndef DRYPMU_MODELS_PT_CAPS_H
#define DRYPMU_MODELS_PT_CAPS_H

#include "models/capability.h"

struct dry_pt_caps {
	uint64_t present; /* a bit for each enum dry_capability_id that is not zero */
	/* TSC ticks per crystal tick, as a fraction; both are zero without leaf 15H. */
	uint32_t tsc_numerator;
	uint32_t tsc_denominator;
	/* Bit n permits encoding n. */
	uint16_t mtc_periods;
	uint16_t cyc_thresholds;
	uint16_t psb_periods;
	uint8_t ranges;
	uint8_t physical_bits;
	uint8_t linear_bits;
	bool big_core; /* of Skylake or later, which the PT-SIL rules describe */
};

void dry_pt_caps_init(struct dry_pt_caps *caps, const struct dry_identity *identity);

static inline bool dry_pt_has(const struct dry_pt_caps *caps, enum dry_capability_id id)
{
	return caps->present >> id & 1;
}

static inline bool dry_pt_is_physical(const struct dry_pt_caps *caps, uint64_t address)
{
	return !(address >> caps->physical_bits);
}

#endif
