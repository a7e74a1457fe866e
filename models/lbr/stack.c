// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/lbr/stack.h"

#include <string.h>

#define OTHER_BRANCH_TYPE 8
#define AMD_ADDRESS DRY_MASK(57, 0)
/* One branch in this many brings a false record. */
#define FALSE_RECORD_RATE 64

uint64_t dry_sign_extend(uint64_t address, unsigned int bits)
{
	return address >> (bits - 1) & 1 ? address | DRY_MASK(63, bits - 1)
					 : address & DRY_MASK(bits - 1, 0);
}

void dry_lbr_clear(struct dry_lbr *lbr)
{
	memset(lbr->entries, 0, sizeof(lbr->entries));
	memset(lbr->logged, 0, sizeof(lbr->logged));
	lbr->top = 0;
	lbr->last_record = DRY_NEVER;
}

/* ALBR-REC-01. */
static unsigned int type_of(enum dry_flow_kind kind)
{
	static const enum dry_flow_kind types[] = {
		DRY_FLOW_TAKEN,		DRY_FLOW_INDIRECT_JUMP, DRY_FLOW_JUMP,
		DRY_FLOW_INDIRECT_CALL, DRY_FLOW_CALL,		DRY_FLOW_RETURN,
	};

	for (unsigned int type = 0; type < DRY_COUNT(types); type++)
		if (types[type] == kind)
			return type;
	return OTHER_BRANCH_TYPE;
}

/* With every field that any format has. */
static uint64_t take_info(struct dry_lbr *lbr, const struct dry_branch *branch)
{
	const uint64_t now = lbr->core->clock->cycle;
	uint64_t info = dry_set_bits(0, DRY_LBR_TYPE, type_of(branch->kind));

	if (lbr->last_record != DRY_NEVER)
		info |= DRY_LBR_CYCLES_VALID |
			(now - lbr->last_record < DRY_LBR_CYCLES ? now - lbr->last_record
								 : DRY_LBR_CYCLES);
	lbr->last_record = now;
	for (unsigned int n = 0; n < DRY_LBR_LOGGING_COUNTERS; n++) {
		info = dry_set_bits(info, DRY_LBR_LOGGED(n), lbr->logged[n]);
		lbr->logged[n] = 0;
	}
	return info | (branch->mispredicted ? DRY_LBR_MISPREDICTED : 0) |
	       (branch->in_transaction ? DRY_LBR_IN_TX : 0) |
	       (branch->kind == DRY_FLOW_ABORT ? DRY_LBR_ABORT : 0);
}

/* LBR-FMT-01, LBR-FMT-02. */
static struct dry_lbr_entry intel_entry(struct dry_lbr *lbr, const struct dry_branch *branch)
{
	const uint64_t info = take_info(lbr, branch) & lbr->caps.info_bits;
	struct dry_lbr_entry entry = { branch->from, branch->to, 0 };
	uint64_t flags = DRY_LBR_MISPREDICTED;

	switch (lbr->caps.format) {
	case DRY_LBR_FORMAT_32_BITS:
		return (struct dry_lbr_entry){ .from = (uint32_t)branch->from | branch->to << 32 };
	case DRY_LBR_FORMAT_TSX:
		flags |= DRY_LBR_IN_TX | DRY_LBR_ABORT;
		break;
	case DRY_LBR_FORMAT_TIMED:
		entry.to = dry_set_bits(entry.to, DRY_LBR_TO_CYCLES, info);
		break;
	case DRY_LBR_FORMAT_FLAG:
		break;
	default:
		entry.info = info;
		return entry;
	}
	entry.from = (entry.from & ~flags) | (info & flags);
	return entry;
}

static void put(struct dry_lbr *lbr, struct dry_lbr_entry entry)
{
	lbr->top = (lbr->top + 1) % lbr->depth;
	lbr->entries[lbr->top] = entry;
}

static void put_amd(struct dry_lbr *lbr, uint64_t from, uint64_t to, uint64_t state)
{
	put(lbr, (struct dry_lbr_entry){ from, (to & AMD_ADDRESS) | state, 0 });
}

/* AMDL-REC-01, AMDL-REC-02. Returns how many entries it took. */
static unsigned int push_amd(struct dry_lbr *lbr, const struct dry_branch *branch)
{
	const bool fuses = !(lbr->counters->bts->debugctl & DRY_DEBUGCTL_LBR);
	const uint64_t from = (branch->from - (fuses ? branch->fused_length : 0)) & AMD_ADDRESS;
	const bool went_astray = branch->mispredicted && branch->kind != DRY_FLOW_TAKEN;
	const bool errs = dry_one_in(&lbr->random, FALSE_RECORD_RATE);

	if (errs)
		put_amd(lbr, from, from, DRY_AMD_LBR_VALID | DRY_AMD_LBR_FALSE);
	if (went_astray)
		put_amd(lbr, from, branch->wrong_path, DRY_AMD_LBR_SPECULATIVE);
	put_amd(lbr, from | (branch->mispredicted ? DRY_LBR_MISPREDICTED : 0), branch->to,
		DRY_AMD_LBR_VALID |
			(dry_is_near_branch(branch->kind) ? DRY_AMD_LBR_SPECULATIVE : 0));
	return 1 + errs + went_astray;
}

void dry_lbr_push(struct dry_lbr *lbr, const struct dry_branch *branch)
{
	unsigned int entries = 1;

	if (lbr->caps.kind == DRY_LBR_AMD_V2)
		entries = push_amd(lbr, branch);
	else
		put(lbr, intel_entry(lbr, branch));
	/* LBR-FMT-03. */
	if (branch->kind == DRY_FLOW_ABORT && lbr->caps.core->id == DRY_HASWELL) {
		struct dry_lbr_entry twin = lbr->entries[lbr->top];

		twin.from &= ~DRY_LBR_ABORT;
		put(lbr, twin);
		entries++;
	}
	if (lbr->port->mark)
		lbr->port->mark(lbr->port->context, DRY_MARK_BRANCH_RECORD, entries);
}

/* LBR-STK-02, ALBR-STK-01. */
void dry_lbr_pop(struct dry_lbr *lbr)
{
	lbr->entries[lbr->top] = (struct dry_lbr_entry){ 0 };
	lbr->top = (lbr->top + lbr->depth - 1) % lbr->depth;
}
