/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Putting packets into the internal buffer. A big core fits them to the 8-byte words of its output
 * (PT-SIL-09, PT-SIL-10, PT-SIL-21), and other parts pack them.
 */
#ifndef DRYPMU_MODELS_PT_LAYOUT_H
#define DRYPMU_MODELS_PT_LAYOUT_H

#include "models/pt/buffer.h"

#define DRY_PT_WORD 8
/* A packet of this size or more straddles two words, and has the second to itself. */
#define DRY_PT_LONG_PACKET 7

/* Adds PAD up to the next word, or nothing on a part that packs its packets. */
void dry_pt_buffer_end_word(struct dry_pt_buffer *buffer);
/* For dry_pt_buffer_put(): the cases that need PAD. */
void dry_pt_buffer_next_word(struct dry_pt_buffer *buffer, unsigned int size);
void dry_pt_buffer_put_long(struct dry_pt_buffer *buffer, struct dry_pt_packet packet);

/* For bytes whose place is settled. */
static inline void dry_pt_buffer_append(struct dry_pt_buffer *buffer, struct dry_pt_packet packet)
{
	buffer->used += dry_pt_encode(buffer->bytes + buffer->used, packet);
}

/* @leads is for a CYC or MODE, which the next packet of the step takes along. */
static inline void dry_pt_buffer_put(struct dry_pt_buffer *buffer, struct dry_pt_packet packet,
				     bool leads)
{
	const unsigned int size = dry_pt_size(packet);

	if (buffer->padded) {
		const uint32_t start = buffer->origin + buffer->used - buffer->lead;

		if (size >= DRY_PT_LONG_PACKET) {
			dry_pt_buffer_put_long(buffer, packet);
			return;
		}
		if (start % DRY_PT_WORD + buffer->lead + size > DRY_PT_WORD)
			dry_pt_buffer_next_word(buffer, size);
		buffer->lead = leads ? buffer->lead + size : 0;
	}
	dry_pt_buffer_append(buffer, packet);
}

#endif
