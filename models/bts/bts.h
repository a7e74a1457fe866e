/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Intel's Branch Trace Store, one logical CPU's worth, with IA32_DEBUGCTL and IA32_DS_AREA, after
 * the Intel 64 and IA-32 Architectures Software Developer's Manual: volume 3 (order number
 * 325384-059US), and the later volumes 2D (334569-089US), 3A (253668-089US), 3B (253669-089US)
 * and 4 (335592-089US).
 * docs/bts-model.md says what is left out, what the seed varies and how ambiguities were settled.
 */
#ifndef DRYPMU_MODELS_BTS_BTS_H
#define DRYPMU_MODELS_BTS_BTS_H

#include "models/bts/registers.h"
#include "models/core.h"
#include "models/identity.h"
#include "models/port.h"
#include "models/skid.h"

#define DRY_BTS_MOST_SKID 300

struct dry_bts_caps {
	uint32_t vendor;
	uint8_t linear_bits;
	bool debug_store;
	bool cpl_filters;
	bool bus_lock_detect;
	bool unavailable;
	bool paused_by_pt;
	bool architectural_lbr;
	bool amd_freezes;
};

/* The caller owns it, and leaves its members to the functions below. */
struct dry_bts {
	const struct dry_core *core;
	const struct dry_port *port;
	struct dry_bts_caps caps;
	uint64_t random;
	struct dry_skid skid;
	bool repeats_interrupt; /* for each record past the threshold */
	bool wraps_early;	/* right after the last record that fits: BTS-BUF-02 */

	uint64_t debugctl;
	uint64_t ds_area;
	bool in_smm;
	uint64_t interrupt_due; /* DRY_NEVER if none is on its way */

	/* Both are cleared when recording is switched on. */
	bool threshold_signalled;
	bool bad_buffer_reported;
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

/* TR and BTS are both set (BTS-EN-01). */
static inline bool dry_bts_is_enabled(const struct dry_bts *bts)
{
	return (bts->debugctl & DRY_DEBUGCTL_TR) && (bts->debugctl & DRY_DEBUGCTL_BTS);
}

/* @tracing is PT's TraceEn. The port's mark() hears of each record that finds no room. */
void dry_bts_flow(struct dry_bts *bts, const struct dry_flow *flow, bool tracing);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_bts_next_event(const struct dry_bts *bts);
/* The port's interrupt() is called only from here. */
void dry_bts_advance(struct dry_bts *bts);
/* Later interrupts arrive exactly @cycles after their cause, not after a seeded skid. */
void dry_bts_set_skid(struct dry_bts *bts, uint64_t cycles);
bool dry_bts_interrupt_is_coming(const struct dry_bts *bts);
/* Ends the skid of the one that is coming. */
void dry_bts_hasten_interrupts(struct dry_bts *bts);

#endif
