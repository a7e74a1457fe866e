// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/buffer.h"

#include "models/pt/pt.h"
#include "models/random.h"

#define LEAST_LINGERING 24

static void empty(struct dry_pt *pt)
{
	pt->buffer.used = 0;
	pt->buffer.kept = 0;
	pt->buffer.lead = 0;
	pt->buffer.linger = dry_random_between(&pt->random, LEAST_LINGERING, DRY_PT_MOST_LINGERING);
}

void dry_pt_buffer_start(struct dry_pt *pt)
{
	empty(pt);
	pt->buffer.origin = pt->output.offset;
	pt->buffer.padded = pt->caps.big_core;
	pt->buffer.kept_last_cyc = pt->timing.last_cyc;
}

uint64_t dry_pt_buffer_position(const struct dry_pt *pt)
{
	return pt->output.written + pt->buffer.used;
}

void dry_pt_mark(const struct dry_pt *pt, enum dry_trace_mark mark, uint64_t position)
{
	if (pt->port->mark && !(pt->ctl & DRY_CTL_FABRIC_EN))
		pt->port->mark(pt->port->context, mark, position);
}

/* PT-OVF-01, PT-OVF-04, PT-PSB-06. */
static void drop_step(struct dry_pt *pt)
{
	struct dry_pt_buffer *buffer = &pt->buffer;

	buffer->used = buffer->kept;
	pt->timing.last_cyc = buffer->kept_last_cyc;
	if (buffer->overflowed)
		return;
	buffer->overflowed = true;
	dry_pt_mark(pt, DRY_MARK_OVERFLOW, dry_pt_buffer_position(pt));
}

bool dry_pt_buffer_keep(struct dry_pt *pt)
{
	struct dry_pt_buffer *buffer = &pt->buffer;

	buffer->lead = 0;
	if (buffer->overflowed || buffer->used > DRY_PT_BUFFER_SIZE) {
		drop_step(pt);
		return false;
	}
	pt->psb.count += buffer->used - buffer->kept;
	buffer->kept = buffer->used;
	buffer->kept_last_cyc = pt->timing.last_cyc;
	return true;
}

void dry_pt_settle(struct dry_pt *pt)
{
	if (!dry_pt_buffer_keep(pt))
		return;
	if (pt->psb.count >= pt->psb.due && pt->enables.trigger)
		dry_pt_send_psb(pt, pt->core->ip, pt->enables.packet);
	if (pt->buffer.used > pt->buffer.linger && !pt->buffer.stalled)
		dry_pt_buffer_drain(pt);
}

void dry_pt_buffer_drain(struct dry_pt *pt)
{
	if (!pt->buffer.kept)
		return;
	pt->buffer.origin += pt->buffer.kept;
	if (dry_pt_output_write(pt, pt->buffer.bytes, pt->buffer.kept))
		empty(pt);
	else
		dry_pt_buffer_cut(pt);
}

void dry_pt_buffer_cut(struct dry_pt *pt)
{
	empty(pt);
	pt->buffer.overflowed = false;
	dry_pt_mark(pt, DRY_MARK_CUT, pt->output.written);
}

/* PT-OVF-02, PT-OVF-03. */
void dry_pt_end_overflow(struct dry_pt *pt)
{
	if (!pt->buffer.overflowed)
		return;
	pt->buffer.overflowed = false;
	dry_pt_sender_forget(&pt->sender);
	if (pt->enables.trigger)
		dry_pt_send_cyc(pt);
	dry_pt_send(pt, DRY_PT_OVF);
	dry_pt_mark(pt, DRY_MARK_RESUME, dry_pt_buffer_position(pt) - dry_pt_size(DRY_PT_OVF));
	if (pt->enables.packet)
		dry_pt_send_fup(pt, pt->core->ip);
	/* PT-DIS-05. Any other way to lose TriggerEn would have cut the overflow short. */
	if (!pt->enables.trigger)
		dry_pt_send(pt, DRY_PT_TRACE_STOP);
}

void dry_pt_end_stall(struct dry_pt *pt)
{
	pt->buffer.stalled = false;
	dry_pt_buffer_drain(pt);
	dry_pt_end_overflow(pt);
	dry_pt_settle(pt);
}
