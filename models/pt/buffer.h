/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The internal buffer, between the packets and memory: PT-OUT-02 and the PT-OVF rules.
 *
 * The packets of one step (an instruction, an event, an MTC) are put in freely, then kept or
 * dropped as a whole.
 */
#ifndef DRYPMU_MODELS_PT_BUFFER_H
#define DRYPMU_MODELS_PT_BUFFER_H

#include "models/port.h"
#include "models/pt/packet.h"

struct dry_pt;

#define DRY_PT_BUFFER_SIZE 512
#define DRY_PT_MOST_LINGERING 64
/* More than any one step sends. */
#define DRY_PT_STEP_ROOM 192

struct dry_pt_buffer {
	uint32_t used;
	uint32_t kept;
	uint32_t linger; /* this many bytes may wait */
	uint32_t origin; /* the output offset of bytes[0], as far as words are concerned */
	uint32_t lead;	 /* so many of the last bytes stay next to the packet after them */
	bool padded;
	bool stalled;
	bool overflowed;
	uint64_t stall_end;
	uint64_t kept_last_cyc; /* the last CYC that the decoder will see */
	uint8_t bytes[DRY_PT_BUFFER_SIZE + DRY_PT_STEP_ROOM + DRY_PT_ENCODE_ROOM];
};

void dry_pt_buffer_start(struct dry_pt *pt);
/* Ends a step. False if its packets were dropped. */
bool dry_pt_buffer_keep(struct dry_pt *pt);
/* Ends a step between two instructions: sends a PSB+ if one is due, and writes out enough. */
void dry_pt_settle(struct dry_pt *pt);
/* Writes out all that was kept, stalled or not. */
void dry_pt_buffer_drain(struct dry_pt *pt);
/* Throws away the contents, because output has ended. */
void dry_pt_buffer_cut(struct dry_pt *pt);
/* Sends the OVF, once the buffer has been drained. */
void dry_pt_end_overflow(struct dry_pt *pt);
void dry_pt_end_stall(struct dry_pt *pt);

/* Where the next packet will be in the sequence of bytes that the port is given. */
uint64_t dry_pt_buffer_position(const struct dry_pt *pt);
void dry_pt_mark(const struct dry_pt *pt, enum dry_trace_mark mark, uint64_t position);

#endif
