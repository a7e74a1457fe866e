/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The performance counters of one Synopsys ARC core. Its registers are auxiliary ones. */
#ifndef DRYPMU_MODELS_ARC_PCT_H
#define DRYPMU_MODELS_ARC_PCT_H

#include "models/arc/registers.h"
#include "models/identity.h"
#include "models/instruction.h"
#include "models/port.h"

#define DRY_ARC_MAX_COUNTERS 32

struct dry_arc {
	int placeholder;
};

/* One counter, for observers. */
struct dry_arc_counter {
	uint64_t count;
	uint64_t limit;
	uint32_t config;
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
const struct dry_arc_counter *dry_arc_counter(const struct dry_arc *arc, unsigned int index);
/* The number of the condition of that name in this build, or -1. */
int dry_arc_condition(const struct dry_arc *arc, const char *name);

/* While this is false, dry_arc_retire() need not be called. */
bool dry_arc_is_counting(const struct dry_arc *arc);
void dry_arc_retire(struct dry_arc *arc, const struct dry_instruction *instruction);
/* As @times calls of the above, in constant time. */
void dry_arc_retire_many(struct dry_arc *arc, const struct dry_instruction *instruction,
			 uint64_t times);
/* How many of those calls can come before one makes an interrupt pending, or DRY_NEVER. */
uint64_t dry_arc_headroom(const struct dry_arc *arc, const struct dry_instruction *instruction);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_arc_next_event(const struct dry_arc *arc);
/* The port's interrupt() is called only from here, when the line rises. */
void dry_arc_advance(struct dry_arc *arc);
/* The line is a level: it is up from then until every request is cleared. */
bool dry_arc_line_is_up(const struct dry_arc *arc);
/* The line rises exactly @cycles after later matches, not after a seeded latency. */
void dry_arc_set_latency(struct dry_arc *arc, uint64_t cycles);

#endif
