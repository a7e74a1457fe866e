// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reset, and the choice of what is recorded. */
#include "models/lbr/lbr.h"

#include "models/capability.h"
#include "models/lbr/brs.h"

#define HAS(name) dry_capability_get(identity, DRY_CAP_##name)
#define IF(condition, bits) ((condition) ? (bits) : 0)

#define DEBUG_VECTOR 1
#define USUAL_LINEAR_BITS 48
#define MOST_LOGGED 3
#define ALL_LOGGED (DRY_LBR_LOGGED(0) | DRY_LBR_LOGGED(1) | DRY_LBR_LOGGED(2) | DRY_LBR_LOGGED(3))
#define LOGGING_COUNTERS DRY_MASK(DRY_LBR_LOGGING_COUNTERS - 1, 0)
#define TSX_FLAGS (DRY_LBR_IN_TX | DRY_LBR_ABORT)

/* LBR-ID-01, LBR-FMT-01. */
static void add_model_specific(struct dry_lbr_caps *caps, const struct dry_identity *identity)
{
	const enum dry_lbr_format format = HAS(LBR_FORMAT);

	caps->kind = DRY_LBR_MODEL_SPECIFIC;
	caps->format = format;
	caps->depth = caps->core->lbr_depth;
	caps->lost_in_sleep = caps->core->lbr_lost_in_sleep;
	caps->control_bits = caps->core->lbr_select_bits;
	caps->info_bits =
		IF(format >= DRY_LBR_FORMAT_FLAG, DRY_LBR_MISPREDICTED) |
		IF(format == DRY_LBR_FORMAT_TSX || format == DRY_LBR_FORMAT_INFO, TSX_FLAGS) |
		IF(format >= DRY_LBR_FORMAT_INFO, DRY_LBR_CYCLES);
}

/* ALBR-ID-01. */
static void add_architectural(struct dry_lbr_caps *caps, const struct dry_identity *identity)
{
	caps->kind = DRY_LBR_ARCHITECTURAL;
	caps->format = DRY_LBR_FORMAT_INFO;
	caps->depths = HAS(LBR_DEPTHS) & DRY_MASK(DRY_LBR_MOST_ENTRIES / 8 - 1, 0);
	caps->depth = 8 * (32 - __builtin_clz(caps->depths | 1));
	caps->lost_in_sleep = HAS(LBR_DEEP_SLEEP_CLEARS);
	caps->control_bits = DRY_LBR_CTL_ENABLE |
			     IF(HAS(LBR_RING_FILTER), DRY_LBR_CTL_OS | DRY_LBR_CTL_USR) |
			     IF(HAS(LBR_TYPE_FILTER), DRY_LBR_CTL_TYPES) |
			     IF(HAS(LBR_STACK_MODE), DRY_LBR_CTL_CALL_STACK);
	caps->info_bits = TSX_FLAGS | IF(HAS(LBR_MISPREDICT), DRY_LBR_MISPREDICTED) |
			  IF(HAS(LBR_CYCLES), DRY_LBR_CYCLES | DRY_LBR_CYCLES_VALID) |
			  IF(HAS(LBR_TYPE), DRY_LBR_TYPE);
	dry_for_each_counter(n, HAS(LBR_COUNTERS))
		caps->info_bits |= DRY_LBR_LOGGED(n);
}

/* AMDL-REG-01, BRS-REG-01. */
static void add_amd(struct dry_lbr_caps *caps, const struct dry_identity *identity)
{
	const uint64_t depth = HAS(LBR_AMD_DEPTH);

	caps->kind = HAS(LBR_AMD_V2) ? DRY_LBR_AMD_V2 : DRY_LBR_BRS;
	caps->depth = DRY_AMD_LBR_ENTRIES;
	if (caps->kind == DRY_LBR_BRS)
		return;
	if (depth && depth < DRY_AMD_LBR_ENTRIES)
		caps->depth = depth;
	caps->control_bits = DRY_LBR_SELECT_CALL_STACK - 1;
	caps->info_bits = DRY_LBR_MISPREDICTED;
}

static struct dry_lbr_caps caps_of(const struct dry_identity *identity)
{
	const uint64_t linear_bits = HAS(LINEAR_BITS);
	struct dry_lbr_caps caps = {
		.core = dry_microarchitecture_of(identity),
		.linear_bits = linear_bits && linear_bits <= 64 ? linear_bits : USUAL_LINEAR_BITS,
		.has_tsx = HAS(HLE) || HAS(RTM),
	};

	if (!HAS(LBR))
		return caps;
	if (HAS(VENDOR) == DRY_VENDOR_AMD)
		add_amd(&caps, identity);
	else if (HAS(LBR_ARCHITECTURAL))
		add_architectural(&caps, identity);
	else
		add_model_specific(&caps, identity);
	return caps;
}

void dry_lbr_init(struct dry_lbr *lbr, const struct dry_identity *identity,
		  const struct dry_core *core, struct dry_counters *counters,
		  const struct dry_port *port, uint64_t seed)
{
	*lbr = (struct dry_lbr){
		.core = core,
		.port = port,
		.counters = counters,
		.caps = caps_of(identity),
		.random = seed,
	};
	dry_lbr_reset(lbr);
}

void dry_lbr_reset(struct dry_lbr *lbr)
{
	lbr->depth = lbr->caps.depth;
	lbr->control = 0;
	lbr->extension = 0;
	dry_lbr_clear(lbr);
}

/* ALBR-REG-01. */
void dry_lbr_warm_reset(struct dry_lbr *lbr)
{
	if (lbr->caps.kind == DRY_LBR_ARCHITECTURAL)
		lbr->control &= ~DRY_LBR_CTL_ENABLE;
	else
		dry_lbr_reset(lbr);
}

bool dry_lbr_is_counting(const struct dry_lbr *lbr)
{
	switch (lbr->caps.kind) {
	case DRY_LBR_MODEL_SPECIFIC:
		return lbr->counters->bts->debugctl & DRY_DEBUGCTL_LBR;
	case DRY_LBR_ARCHITECTURAL:
		return lbr->control & DRY_LBR_CTL_ENABLE;
	default:
		return lbr->extension & (DRY_AMD_LBR_ENABLE | DRY_BRS_ENABLE);
	}
}

static bool is_recording(const struct dry_lbr *lbr)
{
	return dry_lbr_is_counting(lbr) && !(lbr->counters->global_status & DRY_GLOBAL_LBR_FROZEN);
}

/* For each kind of branch, its bit in either control register. */
static const struct {
	uint32_t drop, record;
} type_bits[] = {
	[DRY_FLOW_TAKEN] = { DRY_LBR_DROP_CONDITIONAL, DRY_LBR_CTL_CONDITIONAL },
	[DRY_FLOW_JUMP] = { DRY_LBR_DROP_JUMP, DRY_LBR_CTL_JUMP },
	[DRY_FLOW_CALL] = { DRY_LBR_DROP_CALL, DRY_LBR_CTL_CALL },
	[DRY_FLOW_INDIRECT_JUMP] = { DRY_LBR_DROP_INDIRECT_JUMP, DRY_LBR_CTL_INDIRECT_JUMP },
	[DRY_FLOW_INDIRECT_CALL] = { DRY_LBR_DROP_INDIRECT_CALL, DRY_LBR_CTL_INDIRECT_CALL },
	[DRY_FLOW_RETURN] = { DRY_LBR_DROP_RETURN, DRY_LBR_CTL_RETURN },
	[DRY_FLOW_FAR] = { DRY_LBR_DROP_FAR, DRY_LBR_CTL_OTHER },
};

/* A filter that the part lacks lets everything through. */
static bool is_selected(const struct dry_lbr *lbr, uint64_t drop, uint64_t record)
{
	if (lbr->caps.kind == DRY_LBR_ARCHITECTURAL)
		return (lbr->control | ~lbr->caps.control_bits) & record;
	return !(lbr->control & drop);
}

static bool takes_ring(const struct dry_lbr *lbr, unsigned int cpl)
{
	return cpl ? is_selected(lbr, DRY_LBR_DROP_USR, DRY_LBR_CTL_USR)
		   : is_selected(lbr, DRY_LBR_DROP_OS, DRY_LBR_CTL_OS);
}

/* LBR-SEL-01, LBR-SEL-02. */
static bool takes_kind(const struct dry_lbr *lbr, enum dry_flow_kind kind)
{
	const enum dry_flow_kind type = dry_is_near_branch(kind) ? kind : DRY_FLOW_FAR;
	uint64_t drop = type_bits[type].drop;

	if (lbr->caps.core->lbr_jumps_include_calls && kind == DRY_FLOW_CALL)
		drop |= DRY_LBR_DROP_JUMP;
	if (lbr->caps.core->lbr_jumps_include_calls &&
	    (kind == DRY_FLOW_INDIRECT_CALL || kind == DRY_FLOW_RETURN))
		drop |= DRY_LBR_DROP_INDIRECT_JUMP;
	return is_selected(lbr, drop, type_bits[type].record);
}

static bool keeps_call_stack(const struct dry_lbr *lbr)
{
	return lbr->control & (lbr->caps.kind == DRY_LBR_ARCHITECTURAL ? DRY_LBR_CTL_CALL_STACK
								       : DRY_LBR_SELECT_CALL_STACK);
}

/* The branch leads from the privilege level in @lbr to @cpl. */
static void take_branch(struct dry_lbr *lbr, struct dry_branch *branch, unsigned int cpl)
{
	if (lbr->caps.kind == DRY_LBR_BRS) {
		dry_brs_record(lbr, branch);
		return;
	}
	if (!takes_ring(lbr, cpl) || !takes_kind(lbr, branch->kind))
		return;
	/* ALBR-REC-02. */
	if (lbr->caps.kind == DRY_LBR_ARCHITECTURAL && !takes_ring(lbr, lbr->cpl))
		branch->from = UINT64_MAX;
	if (branch->kind == DRY_FLOW_RETURN && keeps_call_stack(lbr))
		dry_lbr_pop(lbr);
	else
		dry_lbr_push(lbr, branch);
}

/* ALBR-REC-01. */
static void log_events(struct dry_lbr *lbr, const struct dry_instruction *instruction)
{
	const struct dry_counters *counters = lbr->counters;

	dry_for_each_counter(n,
			     dry_counters_running(counters, instruction->cpl) & LOGGING_COUNTERS) {
		const struct dry_counter *counter = &counters->counters[n];
		bool level = counter->level;
		unsigned int sum;

		if (!(counter->select & DRY_EVTSEL_LOG_TO_LBR))
			continue;
		sum = lbr->logged[n] + dry_event_count(&counter->event, instruction, &level);
		lbr->logged[n] = sum < MOST_LOGGED ? sum : MOST_LOGGED;
	}
}

/* LBR-STK-01, ALBR-REC-02. */
static bool only_reads_ip(const struct dry_lbr *lbr, const struct dry_instruction *instruction)
{
	return instruction->kind == DRY_FLOW_CALL &&
	       instruction->target == instruction->address + instruction->length &&
	       (lbr->caps.kind == DRY_LBR_ARCHITECTURAL || keeps_call_stack(lbr));
}

void dry_lbr_retire(struct dry_lbr *lbr, const struct dry_instruction *instruction)
{
	struct dry_branch branch = {
		.from = instruction->address,
		.to = instruction->target,
		.wrong_path = instruction->wrong_path,
		.kind = instruction->kind,
		.fused_length = instruction->fused_length,
		.mispredicted = instruction->mispredicted,
		.in_transaction = lbr->core->in_transaction,
	};

	if (!is_recording(lbr))
		return;
	if (lbr->caps.info_bits & ALL_LOGGED)
		log_events(lbr, instruction);
	if (!dry_is_taken_branch(instruction->kind) || only_reads_ip(lbr, instruction))
		return;
	lbr->cpl = instruction->cpl;
	take_branch(lbr, &branch, dry_cpl_after(instruction));
}

/* Bits 7:4 of the hints are the C-state less one, and all ones for C0. */
static bool is_deeper_than_c1(uint64_t hints)
{
	return ((hints >> 4) + 1) % 16 > 1;
}

/* An interrupt, a fault or an abort. */
static void take_event(struct dry_lbr *lbr, const struct dry_flow *flow)
{
	struct dry_branch branch = {
		.from = flow->from,
		.to = lbr->core->ip,
		.kind = flow->kind,
		.in_transaction = flow->kind == DRY_FLOW_ABORT,
	};

	if (is_recording(lbr))
		take_branch(lbr, &branch, lbr->core->cpl);
}

/* ALBR-REC-02, AMDL-REG-01. */
static void stop_for_debugger(struct dry_lbr *lbr)
{
	if (lbr->caps.kind == DRY_LBR_ARCHITECTURAL)
		lbr->control &= ~DRY_LBR_CTL_ENABLE;
	lbr->extension &= ~DRY_AMD_LBR_ENABLE;
}

void dry_lbr_flow(struct dry_lbr *lbr, const struct dry_flow *flow)
{
	switch (flow->kind) {
	case DRY_FLOW_MWAIT:
		/* LBR-PWR-01, ALBR-STK-01. */
		if (lbr->caps.lost_in_sleep && is_deeper_than_c1(flow->value))
			dry_lbr_clear(lbr);
		break;
	case DRY_FLOW_INTERRUPT:
		if (flow->value == DEBUG_VECTOR)
			stop_for_debugger(lbr);
		take_event(lbr, flow);
		break;
	case DRY_FLOW_PAGE_FAULT:
	case DRY_FLOW_ABORT:
		take_event(lbr, flow);
		break;
	default:
		break;
	}
	lbr->cpl = lbr->core->cpl;
}
