/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Intel's Branch Trace Store, one logical CPU's worth, with IA32_DEBUGCTL and IA32_DS_AREA. */
#ifndef DRYPMU_MODELS_BTS_BTS_H
#define DRYPMU_MODELS_BTS_BTS_H

#include "models/bts/registers.h"
#include "models/core.h"
#include "models/identity.h"
#include "models/port.h"

struct dry_bts {
	int placeholder;
};

/*
 * Reset. @core and @port must outlive @bts; @seed settles what hardware is free to vary. The
 * port's addresses are linear. Each record is one write of 24 bytes, and its index another of 8.
 */
void dry_bts_init(struct dry_bts *bts, const struct dry_identity *identity,
		  const struct dry_core *core, const struct dry_port *port, uint64_t seed);
void dry_bts_reset(struct dry_bts *bts);

enum dry_access dry_bts_read(struct dry_bts *bts, uint32_t msr, uint64_t *value);
enum dry_access dry_bts_write(struct dry_bts *bts, uint32_t msr, uint64_t value);
/* For observers: without faults or effects. */
uint64_t dry_bts_peek(const struct dry_bts *bts, uint32_t msr);

/* @tracing is PT's TraceEn. The port's mark() hears of each record that finds no room. */
void dry_bts_flow(struct dry_bts *bts, const struct dry_flow *flow, bool tracing);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_bts_next_event(const struct dry_bts *bts);
/* The port's interrupt() is called only from here. */
void dry_bts_advance(struct dry_bts *bts);
/* Later interrupts arrive exactly @cycles after their cause, not after a seeded skid. */
void dry_bts_set_skid(struct dry_bts *bts, uint64_t cycles);

#endif
