// SPDX-License-Identifier: GPL-2.0-only
#include "sim/memory.h"

#include <sys/mman.h>

#define HOST_ADDRESS ((void *)0x200000000000)

static bool reserved;

static bool map_bank(void)
{
	if (mmap(HOST_ADDRESS, SIM_RAM_SIZE, PROT_READ | PROT_WRITE,
		 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
		 0) != HOST_ADDRESS)
		return false;
	/* A case touches a few scattered pages; clearing huge ones would take most of its time. */
	madvise(HOST_ADDRESS, SIM_RAM_SIZE, MADV_NOHUGEPAGE);
	return true;
}

bool sim_memory_reserve(void)
{
	reserved = map_bank();
	return reserved;
}

bool sim_memory_init(struct sim_memory *memory, uint64_t base)
{
	*memory = (struct sim_memory){ .base = base, .bytes = HOST_ADDRESS, .linear_base = base };
	return reserved || map_bank();
}

void *sim_memory_at(const struct sim_memory *memory, uint64_t address, size_t size)
{
	const uint64_t offset = address - memory->base;

	if (offset >= SIM_RAM_SIZE || size > SIM_RAM_SIZE - offset)
		return NULL;
	return memory->bytes + offset;
}

void *sim_memory_at_linear(const struct sim_memory *memory, uint64_t linear, size_t size,
			   unsigned int ring)
{
	if (ring && memory->isolated &&
	    (linear < memory->shared_start || linear + size > memory->shared_end))
		return NULL;
	return sim_memory_at(memory, linear - memory->linear_base + memory->base, size);
}
