/* SPDX-License-Identifier: GPL-2.0-only */
/* A workload: a walk through the program, whose branches the seed decides. */
#ifndef DRYPMU_SIM_THREAD_H
#define DRYPMU_SIM_THREAD_H

#include "models/random.h"
#include "sim/program.h"

struct sim_thread {
	const struct sim_program *program; /* NULL for a foreign thread */
	uint64_t ip;			   /* of a foreign thread */
	uint64_t fetched;		   /* and where its last fetch ends */
	uint64_t base;
	uint64_t random;
	uint64_t detail_random; /* apart, so that asking for detail does not change the flow */
	unsigned int block;
	unsigned int instruction; /* the next one in the block */
	unsigned int returns[SIM_FUNCTIONS];
	unsigned int depth;
	enum sim_routine wanted; /* where the dispatcher goes next; SIM_ROUTINES for any call */
};

/* The thread starts at SIM_ENTRY. */
void sim_thread_init(struct sim_thread *thread, const struct sim_program *program, uint64_t base,
		     uint64_t seed);

/* Of the call at @level; 0 is the outermost. */
uint64_t sim_thread_return_address(const struct sim_thread *thread, unsigned int level);

static inline const struct sim_block *sim_thread_block(const struct sim_thread *thread)
{
	return &thread->program->blocks[thread->block];
}

static inline uint64_t sim_thread_ip(const struct sim_thread *thread)
{
	if (!thread->program)
		return thread->ip;
	return thread->base + sim_thread_block(thread)->offset +
	       sim_thread_block(thread)->starts[thread->instruction];
}

/* The next instruction, but for its privilege level, its kind and its target. */
void sim_thread_describe(struct sim_thread *thread, struct dry_instruction *instruction);

/* Adds to what a foreign program tells of its @instruction. */
void sim_thread_describe_foreign(struct sim_thread *thread, struct dry_instruction *instruction,
				 uint8_t length);

/* Moves past @count instructions of the current block, and says what the last one did. */
enum dry_flow_kind sim_thread_step(struct sim_thread *thread, unsigned int count);

static inline unsigned int sim_thread_dispatch(struct sim_thread *thread)
{
	enum sim_routine routine = thread->wanted;

	thread->wanted = SIM_ROUTINES;
	if (routine == SIM_ROUTINES)
		routine = dry_random_between(&thread->random, SIM_CALLS, SIM_ROUTINES - 1);
	return SIM_ROUTINE_BLOCK(routine);
}

/* As sim_thread_step() for a whole block. Inline: a long trace spends most of its time here. */
static inline enum dry_flow_kind sim_thread_leave_block(struct sim_thread *thread)
{
	const struct sim_block *block = sim_thread_block(thread);
	const unsigned int from = thread->block++;
	bool falls;

	switch (block->exit) {
	case DRY_FLOW_TAKEN:
		/* Without a branch of the host's, which could not predict it. */
		falls = dry_random(&thread->random) & 1;
		thread->block = (unsigned int[]){ block->target, from + 1 }[falls];
		return falls ? DRY_FLOW_NOT_TAKEN : DRY_FLOW_TAKEN;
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
			thread->block = sim_thread_dispatch(thread);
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

#endif
