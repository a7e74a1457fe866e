/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Retires the instructions of a real program, which has run elsewhere, as those of a CPU's task.
 * Its thread has no generated program, only an ip. Every instruction takes one cycle.
 */
#ifndef DRYPMU_SIM_FOREIGN_H
#define DRYPMU_SIM_FOREIGN_H

#include "sim/execute.h"

/* @flow's instruction has retired, and the next is at @next. A far branch enters the kernel. */
static inline void sim_foreign_arrive(struct sim_cpu *cpu, const struct dry_flow *flow,
				      uint64_t next)
{
	cpu->task->ip = next;
	cpu->core.ip = next;
	if (flow->kind == DRY_FLOW_FAR)
		sim_enter_kernel(cpu, flow);
	else if (flow->kind != DRY_FLOW_NONE)
		sim_flow(cpu, flow);
}

/* Retires @count instructions, of which @last describes the last. Only while no block counts. */
static inline void sim_foreign_run(struct sim_cpu *cpu, unsigned int count,
				   const struct dry_flow *last, uint64_t next)
{
	sim_pass_time(cpu->machine, count);
	sim_foreign_arrive(cpu, last, next);
}

/*
 * The same for one instruction, which the blocks that count hear of too. The caller gives its
 * address, kind and target, and the kind, width and address of its access; the seed does the rest.
 */
void sim_foreign_step(struct sim_cpu *cpu, struct dry_instruction *instruction, uint8_t length);

#endif
