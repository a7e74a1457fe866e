// SPDX-License-Identifier: GPL-2.0-only
#include "sim/foreign.h"

#include "sim/execute.h"

static inline void arrive(struct sim_cpu *cpu, const struct dry_flow *flow, uint64_t next)
{
	cpu->task->ip = next;
	cpu->core.ip = next;
	if (flow->kind == DRY_FLOW_FAR)
		sim_enter_kernel(cpu, flow);
	else if (flow->kind != DRY_FLOW_NONE)
		sim_flow(cpu, flow);
}

void sim_foreign_run(struct sim_cpu *cpu, unsigned int count, const struct dry_flow *last,
		     uint64_t next)
{
	sim_pass_time(cpu->machine, count);
	arrive(cpu, last, next);
}

void sim_foreign_step(struct sim_cpu *cpu, struct dry_instruction *instruction, uint8_t length)
{
	const struct dry_flow flow = { instruction->kind, length, .from = instruction->address };
	const uint64_t next = instruction->target;

	sim_pass_time(cpu->machine, 1);
	sim_thread_describe_foreign(cpu->task, instruction, length);
	sim_count(cpu, instruction);
	arrive(cpu, &flow, next);
}
