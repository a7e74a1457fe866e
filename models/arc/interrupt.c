// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/arc/interrupt.h"

void dry_arc_request(struct dry_arc *arc, unsigned int n)
{
	const uint64_t now = arc->core->clock->cycle;
	struct dry_arc_state *state = &arc->state;

	if (!state->int_act)
		state->line_due = dry_skid_end(&arc->latency, now, &arc->random, DRY_ARC_MOST_SKID);
	state->int_act |= DRY_BIT(n);
}

void dry_arc_acknowledge(struct dry_arc *arc, uint32_t bits)
{
	struct dry_arc_state *state = &arc->state;

	state->int_ctrl &= ~(arc->idle_clear_disables ? bits : bits & state->int_act);
	state->int_act &= ~bits;
	if (!state->int_act)
		state->line_is_up = false;
}

uint64_t dry_arc_next_event(const struct dry_arc *arc)
{
	return arc->state.int_act && !arc->state.line_is_up ? arc->state.line_due : DRY_NEVER;
}

void dry_arc_advance(struct dry_arc *arc)
{
	if (dry_arc_next_event(arc) > arc->core->clock->cycle)
		return;
	arc->state.line_is_up = true;
	arc->port->interrupt(arc->port->context);
}

bool dry_arc_line_is_up(const struct dry_arc *arc)
{
	return arc->state.line_is_up;
}

void dry_arc_set_skid(struct dry_arc *arc, uint64_t cycles)
{
	dry_skid_fix(&arc->latency, cycles);
}

bool dry_arc_interrupt_is_coming(const struct dry_arc *arc)
{
	return dry_arc_next_event(arc) != DRY_NEVER;
}

void dry_arc_hasten_interrupts(struct dry_arc *arc)
{
	if (dry_arc_interrupt_is_coming(arc))
		arc->state.line_due = arc->core->clock->cycle;
}
