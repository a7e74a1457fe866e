// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reset, and what the block does on its own as the clock runs. */
#include "models/pt/pt.h"

#include <string.h>

/* PT-REG-09. */
static void clear_registers(struct dry_pt *pt)
{
	pt->ctl = 0;
	pt->status = 0;
	pt->cr3_match = 0;
	memset(pt->ranges, 0, sizeof(pt->ranges));
	memset(&pt->enables, 0, sizeof(pt->enables));
	pt->output.base = 0;
	pt->output.mask_or_index = DRY_PTRS_LOWER_MASK;
	pt->output.offset = 0;
}

void dry_pt_init(struct dry_pt *pt, const struct dry_identity *identity,
		 const struct dry_core *core, const struct dry_port *port, uint64_t seed)
{
	memset(pt, 0, sizeof(*pt));
	pt->core = core;
	pt->port = port;
	pt->random = seed;
	dry_pt_caps_init(&pt->caps, identity);
	dry_pt_reset(pt, false);
}

void dry_pt_reset(struct dry_pt *pt, bool warm)
{
	if (pt->output.open)
		dry_pt_buffer_cut(pt);
	if (pt->ctl & DRY_CTL_TRACE_EN)
		dry_pt_psb_stop(pt);
	dry_pt_output_end(pt, 0);
	pt->ctl &= ~DRY_CTL_TRACE_EN;
	pt->trace_en_before_smi = false;
	pt->pmi.due = DRY_NEVER;
	if (!warm || !dry_pt_has(&pt->caps, DRY_CAP_PT_IP_FILTER))
		clear_registers(pt);
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

uint64_t dry_pt_next_event(const struct dry_pt *pt)
{
	const uint64_t stall_end = pt->buffer.stalled ? pt->buffer.stall_end : DRY_NEVER;

	return earlier(earlier(dry_pt_timing_next(pt), stall_end), pt->pmi.due);
}

/* Each event runs at its own cycle, so a late call sends what prompt ones would have. */
void dry_pt_advance(struct dry_pt *pt)
{
	for (;;) {
		const uint64_t due = dry_pt_next_event(pt);

		if (due == DRY_NEVER || due > pt->core->clock->cycle)
			return;
		if (due > pt->now)
			pt->now = due;
		if (due == dry_pt_timing_next(pt)) {
			dry_pt_timing_tick(pt);
			dry_pt_settle(pt);
		} else if (due == pt->pmi.due) {
			dry_pt_pmi_deliver(pt);
		} else {
			dry_pt_end_stall(pt);
		}
	}
}

void dry_pt_stall_output(struct dry_pt *pt, uint64_t cycles)
{
	const uint64_t end = dry_cycle_after(pt->core->clock->cycle, cycles);

	if (!cycles || (pt->buffer.stalled && end < pt->buffer.stall_end))
		return;
	pt->buffer.stalled = true;
	pt->buffer.stall_end = end;
}

void dry_pt_set_skid(struct dry_pt *pt, uint64_t cycles)
{
	dry_skid_fix(&pt->pmi.skid, cycles);
}

bool dry_pt_interrupt_is_coming(const struct dry_pt *pt)
{
	return pt->pmi.due != DRY_NEVER;
}

void dry_pt_hasten_interrupts(struct dry_pt *pt)
{
	if (dry_pt_interrupt_is_coming(pt))
		pt->pmi.due = pt->core->clock->cycle;
}
