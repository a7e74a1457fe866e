/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Intel Processor Trace, one logical CPU's worth, after the Intel 64 and IA-32 Architectures
 * Software Developer's Manual: volume 3 (order number 325384-059US) and the later volume 3C
 * (326019-089US).
 * docs/pt-model.md says what is left out, what the seed varies and how ambiguities were settled.
 */
#ifndef DRYPMU_MODELS_PT_PT_H
#define DRYPMU_MODELS_PT_PT_H

#include "models/core.h"
#include "models/identity.h"
#include "models/port.h"
#include "models/pt/buffer.h"
#include "models/pt/caps.h"
#include "models/pt/enables.h"
#include "models/pt/output.h"
#include "models/pt/pmi.h"
#include "models/pt/psb.h"
#include "models/pt/registers.h"
#include "models/pt/send.h"
#include "models/pt/timing.h"

/* The caller owns it, and leaves its members to the functions below. */
struct dry_pt {
	const struct dry_core *core;
	const struct dry_port *port;
	struct dry_pt_caps caps;
	uint64_t random;
	uint64_t now; /* the cycle being worked on; behind the clock while catching up */

	uint64_t ctl;
	uint64_t status; /* less the enables; while tracing, @psb has the byte count */
	uint64_t cr3_match;
	uint64_t ranges[DRY_PT_MAX_RANGES][2];

	/* What the core no longer shows by the time it reports a flow. */
	uint64_t cr3_before;
	bool in_transaction_before;
	bool trace_en_before_smi;
	uint8_t sleep_state;

	struct dry_pt_enables enables;
	struct dry_pt_timing timing;
	struct dry_pt_psb psb;
	struct dry_pt_pmi pmi;
	struct dry_pt_output output;
	struct dry_pt_sender sender;
	struct dry_pt_buffer buffer;
};

/* Cold reset. @core and @port must outlive @pt; @seed settles what hardware is free to vary. */
void dry_pt_init(struct dry_pt *pt, const struct dry_identity *identity,
		 const struct dry_core *core, const struct dry_port *port, uint64_t seed);
void dry_pt_reset(struct dry_pt *pt, bool warm);

/*
 * RDMSR and WRMSR. For a write, the core's ip is that of the instruction after the WRMSR.
 * While tracing, reads of the status and the output pointers may be stale.
 */
enum dry_access dry_pt_read(struct dry_pt *pt, uint32_t msr, uint64_t *value);
enum dry_access dry_pt_write(struct dry_pt *pt, uint32_t msr, uint64_t value);
/* For observers: the exact value of any RTIT MSR, without faults or effects. */
uint64_t dry_pt_peek(const struct dry_pt *pt, uint32_t msr);

void dry_pt_flow(struct dry_pt *pt, const struct dry_flow *flow);
/* The same, faster, for a near branch. False if the next event has come no nearer. */
bool dry_pt_branch(struct dry_pt *pt, const struct dry_flow *flow);

/*
 * The first cycle at which the block acts on its own, or DRY_NEVER. Any other call may change
 * it. Once the clock has reached it, call dry_pt_advance() before anything else. However the
 * cycles are divided between calls, the bytes come out the same. It may send the core's ip, so
 * the core must not yet show the effect of a flow or a WRMSR that the block has still to hear of.
 */
uint64_t dry_pt_next_event(const struct dry_pt *pt);
void dry_pt_advance(struct dry_pt *pt);

/* One group of a PEBS record, with up to 32 items. */
struct dry_pt_block {
	const uint64_t *items;
	uint8_t count;
	uint8_t type;
};

/* Sends a record of the instruction at the core's ip, before dry_pt_flow() hears of that. */
void dry_pt_send_blocks(struct dry_pt *pt, const struct dry_pt_block *blocks, unsigned int count);

/* Memory takes no trace for the next @cycles: the internal buffer fills, then overflows. */
void dry_pt_stall_output(struct dry_pt *pt, uint64_t cycles);
/* Later ToPA PMIs arrive exactly @cycles after their cause, not after a seeded skid. */
void dry_pt_set_skid(struct dry_pt *pt, uint64_t cycles);
bool dry_pt_interrupt_is_coming(const struct dry_pt *pt);
/* Ends the skid of the one that is coming. */
void dry_pt_hasten_interrupts(struct dry_pt *pt);

#endif
