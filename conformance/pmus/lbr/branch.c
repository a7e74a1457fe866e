// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/lbr/branch.h"

#define ASKS(name) PERF_SAMPLE_BRANCH_##name
#define TRANSACTIONS (ASKS(ABORT_TX) | ASKS(IN_TX) | ASKS(NO_TX))

/* With no ring in its filter, it has those of the event. */
bool branch_ring_is_wanted(const struct opened *opened, bool user)
{
	const struct perf_event_attr *attr = &opened->attr;

	if (attr->branch_sample_type & PERF_SAMPLE_BRANCH_PLM_ALL)
		return attr->branch_sample_type & (user ? ASKS(USER) : ASKS(KERNEL));
	return !(user ? attr->exclude_user : attr->exclude_kernel);
}

unsigned int branch_type(const struct branch *branch)
{
	switch (branch->kind) {
	case DRY_FLOW_TAKEN:
		return PERF_BR_COND;
	case DRY_FLOW_JUMP:
		return PERF_BR_UNCOND;
	case DRY_FLOW_INDIRECT_JUMP:
		return PERF_BR_IND;
	case DRY_FLOW_CALL:
		return PERF_BR_CALL;
	case DRY_FLOW_INDIRECT_CALL:
		return PERF_BR_IND_CALL;
	case DRY_FLOW_RETURN:
		return PERF_BR_RET;
	case DRY_FLOW_FAR:
		return branch->from_user ? PERF_BR_SYSCALL
		       : branch->to_user ? PERF_BR_SYSRET
					 : PERF_BR_UNKNOWN;
	case DRY_FLOW_ABORT:
		return PERF_BR_UNKNOWN;
	case DRY_FLOW_IRET:
		return PERF_BR_ERET;
	default:
		return branch->from_user ? PERF_BR_IRQ : PERF_BR_UNKNOWN;
	}
}

/* The filters that ask for each type. */
static const uint64_t filters[PERF_BR_MAX] = {
	[PERF_BR_COND] = ASKS(COND),
	[PERF_BR_IND] = ASKS(IND_JUMP),
	[PERF_BR_CALL] = ASKS(ANY_CALL) | ASKS(CALL) | ASKS(CALL_STACK),
	[PERF_BR_IND_CALL] = ASKS(ANY_CALL) | ASKS(IND_CALL) | ASKS(CALL_STACK),
	[PERF_BR_RET] = ASKS(ANY_RETURN),
	[PERF_BR_SYSCALL] = ASKS(ANY_CALL),
	[PERF_BR_IRQ] = ASKS(ANY_CALL),
	[PERF_BR_SYSRET] = ASKS(ANY_RETURN),
	[PERF_BR_ERET] = ASKS(ANY_RETURN),
};

/* LBR-ABI-01. */
enum wish branch_wish(const struct branch *branch, const struct opened *opened)
{
	const uint64_t asked = opened->attr.branch_sample_type;
	const unsigned int type = branch_type(branch);
	const bool is_interrupt = !dry_is_branch(branch->kind);

	if (!branch_ring_is_wanted(opened, branch->to_user))
		return WISH_NEVER;
	if (type == PERF_BR_UNKNOWN || asked & TRANSACTIONS)
		return WISH_PERHAPS;

	if (!(asked & (ASKS(ANY) | filters[type])))
		return WISH_NEVER;
	/* A decoder has to guess at an interrupt, and a source may have to stay hidden. */
	return is_interrupt || !branch_ring_is_wanted(opened, branch->from_user) ? WISH_PERHAPS
										 : WISH_SURELY;
}
