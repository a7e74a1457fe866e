// SPDX-License-Identifier: GPL-2.0-only
/* What caches, TLBs and the predictor do to an instruction: the seed decides, not a pipeline. */
#include "models/bits.h"
#include "models/random.h"
#include "sim/thread.h"

#define FETCH_BLOCK 32
#define DATA_AREA UINT64_C(0x7ffd00000000)
/* Stores to the upper half of it are streaming ones. */
#define STREAMED DRY_BIT(23)
/* Any mapping will do that keeps the offset in the page and differs from the identity. */
#define PHYSICAL(linear) (UINT64_C(0x1200000000) | ((linear)&DRY_MASK(31, 0)))

/* Fills in a blank @reference. */
static void refer(struct dry_reference *reference, uint64_t address, uint64_t *random,
		  uint32_t one_miss_in)
{
	static const uint16_t latencies[] = { 0, 10, 40, 200 };
	const bool misses = dry_one_in(random, one_miss_in);
	const enum dry_level level = misses ? dry_random_between(random, DRY_L2, DRY_DRAM) : DRY_L1;

	reference->address = address;
	reference->physical = PHYSICAL(address);
	reference->level = level;
	reference->latency = dry_random_between(random, latencies[level], 2 * latencies[level]);
	reference->tlb_miss = misses && dry_one_in(random, 4);
}

static bool is_predicted(enum dry_flow_kind exit)
{
	return exit == DRY_FLOW_TAKEN || exit == DRY_FLOW_INDIRECT_JUMP ||
	       exit == DRY_FLOW_INDIRECT_CALL;
}

static void predict(struct dry_instruction *instruction, uint64_t *random, uint64_t wrong_path)
{
	if (!dry_one_in(random, 16))
		return;
	instruction->mispredicted = true;
	instruction->flushed_ops = dry_random_between(random, 1, 4);
	instruction->aborted_fetches = 1;
	instruction->wrong_path = wrong_path;
}

void sim_thread_describe(struct sim_thread *thread, struct dry_instruction *instruction)
{
	const struct sim_block *block = sim_thread_block(thread);
	const unsigned int index = thread->instruction;
	const uint64_t ip = sim_thread_ip(thread);
	uint64_t *random = &thread->detail_random;

	*instruction = (struct dry_instruction){
		.address = ip,
		.cycles = block->cycles[index],
		.ops = block->accesses[index] == DRY_STORE ? 2 : 1,
		.length = block->lengths[index],
		.fused_length = index + 1 == block->count ? block->fused_length : 0,
		.starts_fetch = !index ||
				ip / FETCH_BLOCK != (ip - block->lengths[index - 1]) / FETCH_BLOCK,
		.access = block->accesses[index],
	};
	if (instruction->starts_fetch)
		refer(&instruction->fetch, ip, random, 8);
	if (instruction->access) {
		instruction->width = sizeof(uint64_t);
		refer(&instruction->data, DATA_AREA + (dry_random(random) & DRY_MASK(23, 3)),
		      random, 3);
		instruction->data.streaming =
			instruction->access == DRY_STORE && instruction->data.address & STREAMED;
	}
	if (index + 1 == block->count && is_predicted(block->exit))
		predict(instruction, random, thread->base + block[1].offset);
}

void sim_thread_describe_foreign(struct sim_thread *thread, struct dry_instruction *instruction,
				 uint8_t length)
{
	const uint64_t ip = instruction->address;
	uint64_t *random = &thread->detail_random;

	instruction->cpl = 3;
	instruction->cycles = 1;
	instruction->length = length;
	instruction->ops = instruction->access == DRY_STORE ? 2 : 1;
	instruction->starts_fetch = ip >= thread->fetched;
	if (instruction->starts_fetch) {
		refer(&instruction->fetch, ip, random, 8);
		thread->fetched = (ip / FETCH_BLOCK + 1) * FETCH_BLOCK;
	}
	if (dry_is_taken_branch(instruction->kind))
		thread->fetched = 0;
	if (instruction->access)
		refer(&instruction->data, instruction->data.address, random, 3);
	if (is_predicted(instruction->kind) || instruction->kind == DRY_FLOW_NOT_TAKEN)
		predict(instruction, random, ip + length);
}
