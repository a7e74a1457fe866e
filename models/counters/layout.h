/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which counters a part has, and at which addresses: the CNT-ID and AMDC-ID rules. */
#ifndef DRYPMU_MODELS_COUNTERS_LAYOUT_H
#define DRYPMU_MODELS_COUNTERS_LAYOUT_H

#include "models/counters/registers.h"
#include "models/identity.h"
#include "models/microarchitecture.h"

/* A counter's number is its bit in the global registers. */
#define DRY_FIXED_COUNTER(n) (DRY_GLOBAL_FIRST_FIXED + (n))
#define DRY_COUNTER_NUMBERS DRY_FIXED_COUNTER(DRY_MAX_FIXED_COUNTERS)

#define dry_for_each_counter(number, set)                                        \
	for (uint64_t number##_left = (set), number;                             \
	     number##_left && ((number) = __builtin_ctzll(number##_left), true); \
	     number##_left &= number##_left - 1)

/* The registers that qualify an event, and one that only holds a bit. */
enum dry_extra_register {
	DRY_EXTRA_OFFCORE_0,
	DRY_EXTRA_OFFCORE_1,
	DRY_EXTRA_SNOOP_0,
	DRY_EXTRA_SNOOP_1,
	DRY_EXTRA_LOAD_LATENCY,
	DRY_EXTRA_FRONTEND,
	DRY_EXTRA_FORCE_ABORT,
	DRY_EXTRA_REGISTERS, /* also: none */
};

/* A member that ends in _bits has those that a register takes; none if the part lacks it. */
struct dry_counters_caps {
	const struct dry_microarchitecture *core;
	uint32_t vendor;
	uint8_t version; /* Intel's; AMD has 1, or 2 with PerfMonV2 */
	uint8_t metrics;
	bool full_width;	  /* IA32_A_PMCn */
	bool aliases;		  /* Intel's version 6 addresses, or AMD's core extension */
	bool freezes_by_status;	  /* or else by clearing the enables */
	bool has_events_in_slots; /* the top-down events of CNT-ID-04 */
	bool pebs_in_cfg_c;	  /* PEBS-ARCH-01 */
	uint64_t present, reloadable, pebs; /* sets of counters */
	uint64_t general_mask, fixed_mask;  /* of a count */
	uint64_t select_bits, fixed_ctrl_bits, status_bits, cfg_b_bits, cfg_c_bits;
	uint64_t extra_bits[DRY_EXTRA_REGISTERS];
};

enum dry_counters_role {
	DRY_ROLE_NONE,	       /* not a register of this block */
	DRY_ROLE_ABSENT,       /* of another part, or of a counter that this one lacks */
	DRY_ROLE_COUNT,	       /* a write drops the bits beyond the width */
	DRY_ROLE_COUNT_STRICT, /* they are reserved */
	DRY_ROLE_COUNT_SIGNED, /* a write extends bit 31 */
	DRY_ROLE_SELECT,
	DRY_ROLE_CFG_B,
	DRY_ROLE_CFG_C,
	DRY_ROLE_FIXED_CTRL,
	DRY_ROLE_GLOBAL_CTRL,
	DRY_ROLE_STATUS,
	DRY_ROLE_STATUS_CLEAR,
	DRY_ROLE_STATUS_SET,
	DRY_ROLE_IN_USE,
	DRY_ROLE_METRICS,
	DRY_ROLE_EXTRA,
};

struct dry_counters_place {
	enum dry_counters_role role;
	unsigned int number; /* of the counter, or the extra register */
};

struct dry_counters_caps dry_counters_caps_of(const struct dry_identity *identity);
struct dry_counters_place dry_counters_locate(const struct dry_counters_caps *caps, uint32_t msr);

#endif
