// SPDX-License-Identifier: GPL-2.0-only
#include <sys/mman.h>

#include "conformance/unit/sim/recording.h"
#include "conformance/unit/test.h"

#define SEEDS 8

static bool have_same_trace(const struct recording *a, const struct recording *b)
{
	return a->trace->len == b->trace->len &&
	       memcmp(a->trace->data, b->trace->data, a->trace->len) == 0;
}

TEST(the_seed_decides_the_workload)
{
	struct recording *one = recording_new(1, 1000);
	struct recording *other = recording_new(2, 1000);

	ck_assert(!have_same_trace(one, other));
	recording_free(one);
	recording_free(other);
}

TEST_RANGE(blocks_tile_the_code, 0, SEEDS)
{
	struct sim_program program;

	sim_program_generate(&program, _i);
	for (const struct sim_block *block = program.blocks; block < program.blocks + SIM_BLOCKS;
	     block++) {
		unsigned int end = block->offset;

		for (unsigned int i = 0; i < block->count; i++)
			end += block->lengths[i];
		ck_assert_uint_gt(end, block->offset);
		ck_assert_uint_eq(end, block[1].offset);
	}
	ck_assert_uint_le(program.blocks[SIM_BLOCKS].offset, SIM_PROGRAM_SIZE);
}

TEST_RANGE(memory_ends_where_ram_does, 0, 2)
{
	const uint64_t base = _i ? DRY_BIT(52) - SIM_RAM_SIZE : SIM_LOW_RAM;
	const uint64_t end = base + SIM_RAM_SIZE;
	struct sim_memory memory;

	ck_assert(sim_memory_init(&memory, base));
	ck_assert_ptr_eq(sim_memory_at(&memory, base, SIM_RAM_SIZE), memory.bytes);
	ck_assert_ptr_eq(sim_memory_at(&memory, end - 1, 1), memory.bytes + SIM_RAM_SIZE - 1);
	ck_assert_ptr_null(sim_memory_at(&memory, base - 1, 2));
	ck_assert_ptr_null(sim_memory_at(&memory, end - 1, 2));
	ck_assert_ptr_null(sim_memory_at(&memory, end, 1));
	ck_assert_ptr_null(sim_memory_at(&memory, base + 1, SIZE_MAX));
	ck_assert_ptr_null(sim_memory_at(&memory, UINT64_MAX, 2));
	munmap(memory.bytes, SIM_RAM_SIZE);
}
