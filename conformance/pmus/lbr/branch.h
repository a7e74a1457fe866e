/* SPDX-License-Identifier: GPL-2.0-only */
/* A branch of the workload, and whether an event asks for it. */
#ifndef DRYPMU_CONFORMANCE_PMUS_LBR_BRANCH_H
#define DRYPMU_CONFORMANCE_PMUS_LBR_BRANCH_H

#include "conformance/harness/opened.h"
#include "conformance/harness/sample.h"

/* Anything that takes the flow elsewhere: an interrupt too. */
struct branch {
	uint64_t from, to;
	const struct task *task;
	enum dry_flow_kind kind;
	bool from_user, to_user;
	bool mispredicted, in_transaction;
	uint8_t entries; /* that it takes in the hardware */
	uint16_t cycles; /* since the one that was recorded before it */
	/* Two bits for each event that logs its counts, in the order of their group. */
	uint8_t logged;
	bool has_logged; /* or else they are not known */
};

enum wish {
	WISH_NEVER,
	WISH_PERHAPS,
	WISH_SURELY,
};

static inline bool has_branch_stack(const struct opened *opened)
{
	return opened->attr.sample_type & PERF_SAMPLE_BRANCH_STACK;
}

static inline bool has_call_stack(const struct opened *opened)
{
	return has_branch_stack(opened) &&
	       opened->attr.branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK;
}

static inline bool logs_counts(const struct opened *opened)
{
	return has_branch_stack(opened) && opened->attr.branch_sample_type & SAMPLE_BRANCH_COUNTERS;
}

static inline bool is_call(enum dry_flow_kind kind)
{
	return kind == DRY_FLOW_CALL || kind == DRY_FLOW_INDIRECT_CALL;
}

bool branch_ring_is_wanted(const struct opened *opened, bool user);
enum wish branch_wish(const struct branch *branch, const struct opened *opened);
/* Its PERF_BR_*; PERF_BR_UNKNOWN if a decoder cannot tell. */
unsigned int branch_type(const struct branch *branch);

#endif
