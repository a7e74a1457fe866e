// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* PEBS records as packets: PEBS-PT-01. */
#include "models/pt/pt.h"

/* A record can be longer than the internal buffer, and no PSB may come inside it. */
static void make_room(struct dry_pt *pt)
{
	if (dry_pt_buffer_keep(pt) && pt->buffer.used > pt->buffer.linger && !pt->buffer.stalled)
		dry_pt_buffer_drain(pt);
}

static void send(struct dry_pt *pt, struct dry_pt_packet packet)
{
	if (!pt->enables.trigger)
		return;
	dry_pt_send(pt, packet);
	make_room(pt);
}

void dry_pt_send_blocks(struct dry_pt *pt, const struct dry_pt_block *blocks, unsigned int count)
{
	if (!pt->enables.trigger)
		return;
	pt->now = pt->core->clock->cycle;
	dry_pt_send_cyc(pt);
	make_room(pt);
	dry_pt_mark(pt, DRY_MARK_BLOCKS, dry_pt_buffer_position(pt));
	for (const struct dry_pt_block *block = blocks; block < blocks + count; block++) {
		send(pt, DRY_PT_BBP(block->type));
		for (unsigned int id = 0; id < block->count; id++)
			send(pt, DRY_PT_BIP(id, block->items[id]));
	}
	send(pt, DRY_PT_BEP(pt->enables.context));
	if (pt->enables.trigger && pt->enables.context) {
		dry_pt_send_fup(pt, pt->core->ip);
		/* So that a decoder which knows no blocks can be given the trace without them. */
		pt->sender.last_ip.shared = false;
		make_room(pt);
	}
	dry_pt_mark(pt, DRY_MARK_BLOCKS_END, dry_pt_buffer_position(pt));
}
