// SPDX-License-Identifier: GPL-2.0-only
#include "sim/foreign.h"

void sim_foreign_step(struct sim_cpu *cpu, struct dry_instruction *instruction, uint8_t length)
{
	const struct dry_flow flow = { instruction->kind, length, .from = instruction->address };
	const uint64_t next = instruction->target;

	sim_pass_time(cpu->machine, 1);
	sim_thread_describe_foreign(cpu->task, instruction, length);
	if (instruction->kind == DRY_FLOW_FAR)
		sim_aim_far_branch(cpu, instruction);
	sim_count(cpu, instruction);
	sim_foreign_arrive(cpu, &flow, next);
}
