/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* RET compression: PT-RET-01 to PT-RET-03. */
#ifndef DRYPMU_MODELS_PT_RETURN_STACK_H
#define DRYPMU_MODELS_PT_RETURN_STACK_H

#include <stdbool.h>
#include <stdint.h>

#define DRY_PT_RETURN_DEPTH 64

/* A ring, so that a deep call chain pushes out its oldest entries. */
struct dry_pt_return_stack {
	uint32_t top;
	uint32_t depth;
	uint64_t address[DRY_PT_RETURN_DEPTH];
};

static inline void dry_pt_returns_clear(struct dry_pt_return_stack *stack)
{
	stack->depth = 0;
}

static inline void dry_pt_returns_push(struct dry_pt_return_stack *stack, uint64_t address)
{
	stack->address[++stack->top % DRY_PT_RETURN_DEPTH] = address;
	if (stack->depth < DRY_PT_RETURN_DEPTH)
		stack->depth++;
}

/*
 * Whether a RET to @target can be compressed. Decoders differ on whether an uncompressed RET
 * pops their stack, so after one no older CALL is relied on.
 */
static inline bool dry_pt_returns_pop(struct dry_pt_return_stack *stack, uint64_t target)
{
	if (!stack->depth || stack->address[stack->top % DRY_PT_RETURN_DEPTH] != target) {
		dry_pt_returns_clear(stack);
		return false;
	}
	stack->top--;
	stack->depth--;
	return true;
}

#endif
