/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The core counters of one logical x86 CPU, after the Intel 64 and IA-32 Architectures Software
 * Developer's Manual, volume 3B (order number 253669-089US), and the AMD64 Architecture
 * Programmer's Manual, volume 2 (order number 24593).
 * docs/counters-model.md says what is left out, what the seed varies and how ambiguities were
 * settled.
 */
#ifndef DRYPMU_MODELS_COUNTERS_COUNTERS_H
#define DRYPMU_MODELS_COUNTERS_COUNTERS_H

#include "models/counters/events.h"
#include "models/port.h"
#include "models/skid.h"

#define DRY_COUNTERS_MOST_SKID 100

struct dry_bts;

struct dry_counter {
	uint64_t count;
	uint64_t select; /* of a general one */
	uint64_t cfg_b, cfg_c;

	/* These follow from the registers. */
	struct dry_event event;
	uint64_t mask; /* of the count */
	bool only_in_transaction;

	bool is_fresh; /* software has written the count, and it has not counted since */
	bool level;    /* for edge detection */
	uint64_t reference_remainder;
};

/* The caller owns it, and leaves all members but @global_status to the functions below. */
struct dry_counters {
	const struct dry_core *core;
	const struct dry_port *port;
	struct dry_bts *bts;
	struct dry_counters_caps caps;
	uint64_t random;
	struct dry_skid skid;

	struct dry_counter counters[DRY_COUNTER_NUMBERS];
	uint64_t fixed_ctrl;
	uint64_t global_ctrl;
	uint64_t global_status; /* the machine sets DRY_GLOBAL_TRACE_TOPA_PMI here */
	uint64_t extras[DRY_EXTRA_REGISTERS];
	uint64_t metric_slots[DRY_METRICS];
	uint64_t checkpoint; /* the count for IN_TXCP when the transaction began */

	/* Sets of counters. The first four go by their own registers, and not the global ones. */
	uint64_t in_kernel, in_user, interrupting;
	uint64_t needing_svm;		    /* AMDC-REG-01 */
	uint64_t ran, occurred, overflowed; /* with the latest instruction */

	/* Shared with the blocks of PEBS and of the last branch records. */
	uint64_t precise;    /* PEBS is enabled */
	uint64_t armed;	     /* a record is due */
	uint64_t facilities; /* it may count slow loads, or the stores of Sandy Bridge */
	uint64_t holding;    /* its interrupt is held back: BRS-RUN-01 */
	bool interrupt_is_held;

	uint64_t interrupt_due; /* DRY_NEVER if none is on its way */
};

/* Reset. @core and @port must outlive @counters; @seed settles what hardware is free to vary. */
void dry_counters_init(struct dry_counters *counters, const struct dry_identity *identity,
		       const struct dry_core *core, const struct dry_port *port, uint64_t seed);
/* @bts has the same CPU's IA32_DEBUGCTL. Without it, an interrupt freezes nothing. */
void dry_counters_connect(struct dry_counters *counters, struct dry_bts *bts);
void dry_counters_reset(struct dry_counters *counters);

/* RDMSR, WRMSR and RDPMC. A read has no effect beyond the report of its fault. */
enum dry_access dry_counters_read(const struct dry_counters *counters, uint32_t msr,
				  uint64_t *value);
enum dry_access dry_counters_write(struct dry_counters *counters, uint32_t msr, uint64_t value);
enum dry_access dry_counters_rdpmc(const struct dry_counters *counters, uint32_t ecx,
				   uint64_t *value);
/* The effect of an RDPMC that has succeeded: it may clear the metrics (TMA-RUN-02). */
void dry_counters_finish_rdpmc(struct dry_counters *counters, uint32_t ecx);

/* The counters that run at this privilege level now, as their bits in the global registers. */
static inline uint64_t dry_counters_running(const struct dry_counters *counters, unsigned int cpl)
{
	const uint64_t enabled =
		counters->global_ctrl & (cpl ? counters->in_user : counters->in_kernel);

	if (counters->global_status & DRY_GLOBAL_COUNTERS_FROZEN)
		return 0;
	return counters->core->vmx == DRY_VMX_OFF ? enabled & ~counters->needing_svm : enabled;
}

/* While this is false, dry_counters_retire() need not be called. */
bool dry_counters_is_counting(const struct dry_counters *counters);
/* The skid of an overflow runs from the cycle that the clock shows at this call. */
void dry_counters_retire(struct dry_counters *counters, const struct dry_instruction *instruction);
/* Only the beginning and the abort of a transaction matter. */
void dry_counters_flow(struct dry_counters *counters, const struct dry_flow *flow);
/* How many times @lap can be retired with no overflow, and with none of its effects pending. */
uint64_t dry_counters_headroom(const struct dry_counters *counters, const struct dry_lap *lap);
void dry_counters_retire_laps(struct dry_counters *counters, const struct dry_lap *lap,
			      uint64_t times);

/* A PMI has its cause now, which may freeze the counters and the branch records (CNT-FRZ-01). */
void dry_counters_raise_interrupt(struct dry_counters *counters);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_counters_next_event(const struct dry_counters *counters);
/* The port's interrupt() is called only from here. */
void dry_counters_advance(struct dry_counters *counters);
/* Later interrupts arrive exactly @cycles after their overflow, not after a seeded skid. */
void dry_counters_set_skid(struct dry_counters *counters, uint64_t cycles);
bool dry_counters_interrupt_is_coming(const struct dry_counters *counters);
/* Ends the skid of the one that is coming. */
void dry_counters_hasten_interrupts(struct dry_counters *counters);

#endif
