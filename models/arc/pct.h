/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The performance counters of one Synopsys ARC core. Its registers are auxiliary ones. No manual
 * was available: docs/arc-model.md says what the rules rest on and what the seed varies.
 */
#ifndef DRYPMU_MODELS_ARC_PCT_H
#define DRYPMU_MODELS_ARC_PCT_H

#include "models/arc/conditions.h"
#include "models/arc/registers.h"
#include "models/identity.h"
#include "models/instruction.h"
#include "models/port.h"
#include "models/skid.h"

#define DRY_ARC_MAX_COUNTERS 32
#define DRY_ARC_MOST_SKID 60

/* One counter, for observers. */
struct dry_arc_counter {
	uint64_t count;
	uint64_t limit;
	uint32_t config;
};

struct dry_arc_caps {
	bool is_arc;
	bool has_counters;
	bool has_names;
	bool has_interrupt;
	bool has_filter;
	unsigned int counters;
	uint64_t count_mask;
	uint32_t pct_build;
	uint32_t cc_build;
};

/* Everything that a reset clears (ARC-REG-08). */
struct dry_arc_state {
	struct dry_arc_counter counters[DRY_ARC_MAX_COUNTERS];
	uint64_t snapshots[DRY_ARC_MAX_COUNTERS];
	enum dry_arc_event events[DRY_ARC_MAX_COUNTERS]; /* what each CONFIG selects */
	uint32_t selecting; /* a bit for each counter whose event is not DRY_ARC_NOTHING */
	uint32_t index;
	uint32_t cc_index;
	uint32_t int_ctrl;
	uint32_t int_act;
	bool enabled;
	bool line_is_up;
	uint64_t line_due; /* while a request is pending and the line is not yet up */
};

/* The caller owns it, and leaves its members to the functions below. */
struct dry_arc {
	const struct dry_core *core;
	const struct dry_port *port;
	struct dry_arc_caps caps;
	struct dry_arc_conditions conditions;
	uint64_t random;
	struct dry_skid latency;
	bool matches_above_limit; /* ARC-INT-01 */
	bool idle_clear_disables; /* ARC-INT-04, for a bit that is not pending */
	struct dry_arc_state state;
};

/* Reset. @core and @port must outlive @arc; @seed settles what hardware is free to vary. */
void dry_arc_init(struct dry_arc *arc, const struct dry_identity *identity,
		  const struct dry_core *core, const struct dry_port *port, uint64_t seed);
void dry_arc_reset(struct dry_arc *arc);

/* LR and SR. A fault is an illegal-instruction exception. */
enum dry_access dry_arc_read(struct dry_arc *arc, uint32_t address, uint64_t *value);
enum dry_access dry_arc_write(struct dry_arc *arc, uint32_t address, uint64_t value);
/* For observers: without faults or effects. */
uint64_t dry_arc_peek(const struct dry_arc *arc, uint32_t address);
/* NULL if the build has no such counter. */
const struct dry_arc_counter *dry_arc_counter(const struct dry_arc *arc, unsigned int index);
/* The number of the condition of that name in this build, or -1. */
int dry_arc_condition(const struct dry_arc *arc, const char *name);

/* While this is false, dry_arc_retire() need not be called. */
bool dry_arc_is_counting(const struct dry_arc *arc);
void dry_arc_retire(struct dry_arc *arc, const struct dry_instruction *instruction);
/* As @times laps through the above, in the time of one. */
void dry_arc_retire_laps(struct dry_arc *arc, const struct dry_lap *lap, uint64_t times);
/* How many such laps can come before one makes an interrupt pending, or DRY_NEVER. */
uint64_t dry_arc_headroom(const struct dry_arc *arc, const struct dry_lap *lap);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_arc_next_event(const struct dry_arc *arc);
/* The port's interrupt() is called only from here, when the line rises. */
void dry_arc_advance(struct dry_arc *arc);
/* The line is a level: it is up from then until every request is cleared. */
bool dry_arc_line_is_up(const struct dry_arc *arc);
/* The line rises exactly @cycles after later matches, not after a seeded latency. */
void dry_arc_set_skid(struct dry_arc *arc, uint64_t cycles);
bool dry_arc_interrupt_is_coming(const struct dry_arc *arc);
/* Ends the skid of the one that is coming. */
void dry_arc_hasten_interrupts(struct dry_arc *arc);

#endif
