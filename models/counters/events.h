/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the control registers ask each counter to count: CORE-CNT-01 to CORE-CNT-03. */
#ifndef DRYPMU_MODELS_COUNTERS_EVENTS_H
#define DRYPMU_MODELS_COUNTERS_EVENTS_H

#include <stdbool.h>
#include <stdint.h>

struct dry_counters;

enum dry_counted {
	DRY_COUNTED_UNKNOWN,
	DRY_COUNTED_CYCLES,
	DRY_COUNTED_REFERENCE_CYCLES,
	DRY_COUNTED_INSTRUCTIONS,
	DRY_COUNTED_BRANCHES,
	DRY_COUNTED_MISPREDICTS,
};

struct dry_running_counter {
	uint64_t global_bit;
	enum dry_counted event;
	uint8_t slot;
	bool in_user;
	bool in_kernel;
	bool interrupts;
};

/* These report a counter that the register's value switches on and the model cannot count. */
void dry_counters_check_select(const struct dry_counters *counters, unsigned int n);
void dry_counters_check_fixed(const struct dry_counters *counters);

/* Lists the running counters afresh, after any write to a control register. */
void dry_counters_decode(struct dry_counters *counters);

#endif
