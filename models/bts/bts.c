// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reset, the choice of what is recorded, and the delivery of the interrupt. */
#include "models/bts/bts.h"

#include "models/bts/buffer.h"
#include "models/capability.h"
#include "models/instruction.h"
#include "models/random.h"

#define DEBUG_VECTOR 1
#define USUAL_LINEAR_BITS 48

static struct dry_bts_caps caps_of(const struct dry_identity *identity)
{
	const uint32_t vendor = dry_capability_get(identity, DRY_CAP_VENDOR);
	const uint64_t linear_bits = dry_capability_get(identity, DRY_CAP_LINEAR_BITS);

	return (struct dry_bts_caps){
		.vendor = vendor,
		.linear_bits = linear_bits && linear_bits <= 64 ? linear_bits : USUAL_LINEAR_BITS,
		.debug_store =
			vendor == DRY_VENDOR_INTEL && dry_capability_get(identity, DRY_CAP_BTS),
		.cpl_filters = dry_capability_get(identity, DRY_CAP_BTS_CPL),
		.bus_lock_detect = dry_capability_get(identity, DRY_CAP_BUS_LOCK_DETECT),
		.unavailable = dry_capability_get(identity, DRY_CAP_BTS_UNAVAILABLE),
		.paused_by_pt = dry_capability_get(identity, DRY_CAP_BTS_PAUSED_BY_PT),
		.architectural_lbr = dry_capability_get(identity, DRY_CAP_LBR_ARCHITECTURAL),
		.amd_freezes = dry_capability_get(identity, DRY_CAP_LBR_AMD_FREEZE),
	};
}

void dry_bts_init(struct dry_bts *bts, const struct dry_identity *identity,
		  const struct dry_core *core, const struct dry_port *port, uint64_t seed)
{
	*bts = (struct dry_bts){
		.core = core,
		.port = port,
		.caps = caps_of(identity),
		.random = seed,
	};
	bts->repeats_interrupt = dry_random_between(&bts->random, 0, 1);
	bts->wraps_early = dry_random_between(&bts->random, 0, 1);
	dry_bts_reset(bts);
}

/* BTS-REG-04, BTS-REG-06. */
void dry_bts_reset(struct dry_bts *bts)
{
	bts->debugctl = 0;
	bts->ds_area = 0;
	bts->in_smm = false;
	bts->interrupt_due = DRY_NEVER;
}

/* BTS-REC-03. */
static bool leaves_record(enum dry_flow_kind kind)
{
	return dry_is_taken_branch(kind) || kind == DRY_FLOW_INTERRUPT ||
	       kind == DRY_FLOW_PAGE_FAULT || kind == DRY_FLOW_ABORT;
}

/* BTS-EN-02; the core already has the CPL that follows the branch (BTS-EN-04). */
static bool is_filtered(const struct dry_bts *bts)
{
	return bts->debugctl &
	       (bts->core->cpl ? DRY_DEBUGCTL_BTS_OFF_USR : DRY_DEBUGCTL_BTS_OFF_OS);
}

void dry_bts_flow(struct dry_bts *bts, const struct dry_flow *flow, bool tracing)
{
	/* BTS-REG-04. */
	if (flow->kind == DRY_FLOW_SMI || flow->kind == DRY_FLOW_RSM)
		bts->in_smm = flow->kind == DRY_FLOW_SMI;
	else if (flow->kind == DRY_FLOW_INTERRUPT && flow->value == DEBUG_VECTOR)
		bts->debugctl &= ~(DRY_DEBUGCTL_LBR | DRY_DEBUGCTL_BTF);

	if (!dry_bts_is_enabled(bts) || bts->in_smm || !leaves_record(flow->kind) ||
	    is_filtered(bts))
		return;
	/* BTS-EN-05. */
	if (tracing && bts->caps.paused_by_pt)
		return;
	/* BTS-REC-02 lets a part leave the flags clear. */
	dry_bts_store(bts, &(struct dry_bts_record){ .from = flow->from, .to = bts->core->ip });
}

uint64_t dry_bts_next_event(const struct dry_bts *bts)
{
	return bts->interrupt_due;
}

void dry_bts_advance(struct dry_bts *bts)
{
	if (bts->interrupt_due > bts->core->clock->cycle)
		return;
	bts->interrupt_due = DRY_NEVER;
	bts->port->interrupt(bts->port->context);
}

void dry_bts_set_skid(struct dry_bts *bts, uint64_t cycles)
{
	dry_skid_fix(&bts->skid, cycles);
}

bool dry_bts_interrupt_is_coming(const struct dry_bts *bts)
{
	return bts->interrupt_due != DRY_NEVER;
}

void dry_bts_hasten_interrupts(struct dry_bts *bts)
{
	if (dry_bts_interrupt_is_coming(bts))
		bts->interrupt_due = bts->core->clock->cycle;
}
