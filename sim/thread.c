// SPDX-License-Identifier: GPL-2.0-only
#include "sim/thread.h"

void sim_thread_init(struct sim_thread *thread, const struct sim_program *program, uint64_t base,
		     uint64_t seed)
{
	*thread = (struct sim_thread){
		.program = program,
		.base = base,
		.random = seed,
		.detail_random = ~seed,
		.block = SIM_ROUTINE_BLOCK(SIM_ENTRY),
		.wanted = SIM_ROUTINES,
	};
}

uint64_t sim_thread_return_address(const struct sim_thread *thread, unsigned int level)
{
	return thread->base + thread->program->blocks[thread->returns[level]].offset;
}

enum dry_flow_kind sim_thread_step(struct sim_thread *thread, unsigned int count)
{
	thread->instruction += count;
	if (thread->instruction < sim_thread_block(thread)->count)
		return DRY_FLOW_NONE;
	thread->instruction = 0;
	return sim_thread_leave_block(thread);
}
