// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/layout.h"

#include <string.h>

/* The bytes from bytes[@index] to the next boundary between words; 0 on one. */
static uint32_t rest_of_word(const struct dry_pt_buffer *buffer, uint32_t index)
{
	return -(buffer->origin + index) % DRY_PT_WORD;
}

/* The lead stays behind unless one word holds it and @size more bytes. */
static void limit_lead(struct dry_pt_buffer *buffer, unsigned int size)
{
	if (buffer->lead + size > DRY_PT_WORD)
		buffer->lead = 0;
}

/* Less than a word of it. Whole words are copied, since a fixed size makes that one store. */
static void pad_before_lead(struct dry_pt_buffer *buffer, uint32_t padding)
{
	uint8_t *at = buffer->bytes + buffer->used - buffer->lead;
	uint8_t lead[DRY_PT_WORD] = { 0 };

	if (buffer->lead)
		memcpy(lead, at, sizeof(lead));
	memset(at, 0, DRY_PT_WORD);
	memcpy(at + padding, lead, sizeof(lead));
	buffer->used += padding;
}

void dry_pt_buffer_end_word(struct dry_pt_buffer *buffer)
{
	buffer->lead = 0;
	if (buffer->padded)
		pad_before_lead(buffer, rest_of_word(buffer, buffer->used));
}

void dry_pt_buffer_next_word(struct dry_pt_buffer *buffer, unsigned int size)
{
	limit_lead(buffer, size);
	pad_before_lead(buffer, rest_of_word(buffer, buffer->used - buffer->lead));
}

void dry_pt_buffer_put_long(struct dry_pt_buffer *buffer, struct dry_pt_packet packet)
{
	/* What lies in the first word: the header, and for TSC one byte more. */
	const unsigned int overhang = dry_pt_size(packet) == DRY_PT_WORD ? 2 : packet.header_size;

	limit_lead(buffer, overhang);
	pad_before_lead(buffer, rest_of_word(buffer, buffer->used + overhang));
	dry_pt_buffer_append(buffer, packet);
	dry_pt_buffer_end_word(buffer);
}
