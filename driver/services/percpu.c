// SPDX-License-Identifier: GPL-2.0-only
/* Per-CPU memory: the kernel's static variables, and room below them for alloc_percpu(). */
#include <linux/percpu.h>

#include "shim.h"

#define DYNAMIC_SIZE (256UL << 10)

extern char shim_percpu_start[], shim_percpu_end[];

unsigned long __per_cpu_offset[NR_CPUS];
DEFINE_PER_CPU_READ_MOSTLY(unsigned long, this_cpu_off);

static size_t used;

void shim_percpu_init(void)
{
	if (!host_percpu_map(shim_percpu_start, shim_percpu_end, DYNAMIC_SIZE, SIM_CPUS))
		shim_die(LINUX_UNSUPPORTED, "the host has no room for per-CPU data");
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		__per_cpu_offset[cpu] = host_percpu_offset(cpu);
		per_cpu(this_cpu_off, cpu) = __per_cpu_offset[cpu];
	}
}

void __percpu *shim_alloc_percpu(size_t size, size_t align)
{
	used = ALIGN(used + size, align);
	if (used > DYNAMIC_SIZE)
		shim_die(LINUX_UNSUPPORTED, "the case has used up the shim's per-CPU memory");
	return (void __percpu *)((unsigned long)shim_percpu_start - used);
}

/* The room is not used again, so that it is zero for each new owner. */
void free_percpu(void __percpu *__pdata)
{
}
