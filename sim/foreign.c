// SPDX-License-Identifier: GPL-2.0-only
#include "sim/foreign.h"

/* LbrExtV2 would record where a mispredicted indirect branch went first, and that is made up. */
static bool would_record_wrong_path(const struct sim_cpu *cpu,
				    const struct dry_instruction *instruction)
{
	return cpu->lbr.caps.kind == DRY_LBR_AMD_V2 && dry_lbr_is_counting(&cpu->lbr) &&
	       (instruction->kind == DRY_FLOW_INDIRECT_JUMP ||
		instruction->kind == DRY_FLOW_INDIRECT_CALL);
}

void sim_foreign_step(struct sim_cpu *cpu, struct dry_instruction *instruction, uint8_t length)
{
	const struct dry_flow flow = { instruction->kind, length, .from = instruction->address };
	const uint64_t next = instruction->target;

	sim_pass_time(cpu->machine, 1);
	sim_thread_describe_foreign(cpu->task, instruction, length);
	if (instruction->mispredicted && would_record_wrong_path(cpu, instruction)) {
		instruction->mispredicted = false;
		instruction->flushed_ops = instruction->aborted_fetches = 0;
	}
	if (instruction->kind == DRY_FLOW_FAR)
		sim_aim_far_branch(cpu, instruction);
	sim_count(cpu, instruction);
	sim_foreign_arrive(cpu, &flow, next);
}
