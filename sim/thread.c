// SPDX-License-Identifier: GPL-2.0-only
#include "sim/thread.h"

#include "models/random.h"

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

uint64_t sim_thread_ip(const struct sim_thread *thread)
{
	const struct sim_block *block;
	uint64_t ip;

	if (!thread->program)
		return thread->ip;
	block = sim_thread_block(thread);
	ip = thread->base + block->offset;
	for (unsigned int i = 0; i < thread->instruction; i++)
		ip += block->lengths[i];
	return ip;
}

uint64_t sim_thread_return_address(const struct sim_thread *thread, unsigned int level)
{
	return thread->base + thread->program->blocks[thread->returns[level]].offset;
}

static unsigned int dispatch(struct sim_thread *thread)
{
	enum sim_routine routine = thread->wanted;

	thread->wanted = SIM_ROUTINES;
	if (routine == SIM_ROUTINES)
		routine = dry_random_between(&thread->random, SIM_CALLS, SIM_ROUTINES - 1);
	return SIM_ROUTINE_BLOCK(routine);
}

enum dry_flow_kind sim_thread_step(struct sim_thread *thread, unsigned int count)
{
	const struct sim_block *block = sim_thread_block(thread);
	const unsigned int from = thread->block;

	thread->instruction += count;
	if (thread->instruction < block->count)
		return DRY_FLOW_NONE;
	thread->instruction = 0;
	thread->block++;

	switch (block->exit) {
	case DRY_FLOW_TAKEN:
		if (dry_random(&thread->random) & 1)
			return DRY_FLOW_NOT_TAKEN;
		thread->block = block->target;
		break;
	case DRY_FLOW_CALL:
	case DRY_FLOW_INDIRECT_CALL:
		thread->returns[thread->depth++] = from + 1;
		thread->block = block->target;
		break;
	case DRY_FLOW_JUMP:
		thread->block = block->target;
		break;
	case DRY_FLOW_INDIRECT_JUMP:
		if (from == SIM_DISPATCHER)
			thread->block = dispatch(thread);
		else
			thread->block = block->target +
					dry_random_between(&thread->random, 0, block->targets - 1);
		break;
	case DRY_FLOW_RETURN:
		thread->block = thread->returns[--thread->depth];
		break;
	default:
		break;
	}
	return block->exit;
}
