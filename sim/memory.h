/* SPDX-License-Identifier: GPL-2.0-only */
/* Physical memory: one bank of RAM, at the bottom or the top of the address space. */
#ifndef DRYPMU_SIM_MEMORY_H
#define DRYPMU_SIM_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_PAGE_SIZE 4096
#define SIM_RAM_SIZE (UINT64_C(256) << 20)
#define SIM_LOW_RAM UINT64_C(0x40000000)

struct sim_memory {
	uint64_t base;
	uint8_t *bytes;
	uint64_t linear_base; /* where the kernel maps it all; at first the same as @base */
	/* With page-table isolation, ring 3 has only these linear addresses of it mapped. */
	bool isolated;
	uint64_t shared_start, shared_end;
};

/* Maps the bank ahead of sim_memory_init(), which then takes it as it is. */
bool sim_memory_reserve(void);
/* The host address is fixed, so that no pointer differs between runs. One bank per process. */
bool sim_memory_init(struct sim_memory *memory, uint64_t base);

/* NULL unless all @size bytes are RAM. */
void *sim_memory_at(const struct sim_memory *memory, uint64_t address, size_t size);
void *sim_memory_at_linear(const struct sim_memory *memory, uint64_t linear, size_t size,
			   unsigned int ring);

#endif
