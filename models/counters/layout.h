/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which counters a part has, and at which addresses: CORE-ID-01 and 02. */
#ifndef DRYPMU_MODELS_COUNTERS_LAYOUT_H
#define DRYPMU_MODELS_COUNTERS_LAYOUT_H

#include "models/counters/registers.h"
#include "models/identity.h"

/* The general counters, then the fixed ones. */
#define DRY_COUNTERS_SLOTS (DRY_MAX_GENERAL_COUNTERS + DRY_MAX_FIXED_COUNTERS)
#define DRY_FIXED_SLOT(n) (DRY_MAX_GENERAL_COUNTERS + (n))

#define DRY_LBR_DEPTH 32
/* Three for each branch record, LBR_SELECT, LASTBRANCH_TOS and TSX_FORCE_ABORT. */
#define DRY_COUNTERS_HELD (3 * DRY_LBR_DEPTH + 3)

struct dry_counters_caps {
	uint32_t vendor;
	uint8_t general;
	uint8_t fixed;
	bool global;	 /* the global control and status registers exist */
	bool full_width; /* IA32_A_PMCn */
	bool aliases;	 /* Intel's version 6 addresses, or AMD's core extension */
};

enum dry_counters_role {
	DRY_ROLE_ABSENT,
	DRY_ROLE_COUNT,	       /* a write drops the bits beyond the width */
	DRY_ROLE_COUNT_STRICT, /* they are reserved */
	DRY_ROLE_COUNT_SIGNED, /* a write extends bit 31 */
	DRY_ROLE_SELECT,
	DRY_ROLE_FIXED_CTRL,
	DRY_ROLE_GLOBAL_CTRL,
	DRY_ROLE_STATUS,
	DRY_ROLE_STATUS_CLEAR,
	DRY_ROLE_STATUS_SET,
	DRY_ROLE_HELD,
};

struct dry_counters_place {
	enum dry_counters_role role;
	unsigned int slot;
};

struct dry_counters_caps dry_counters_caps_of(const struct dry_identity *identity);
struct dry_counters_place dry_counters_locate(const struct dry_counters_caps *caps, uint32_t msr);

#endif
