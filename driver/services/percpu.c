// SPDX-License-Identifier: GPL-2.0-only
/* Per-CPU memory: the kernel's static variables, and room below them for alloc_percpu(). */
#include <linux/percpu.h>

#include "shim.h"

#define DYNAMIC_SIZE (256UL << 10)
#define MAX_BLOCKS 256

extern char shim_percpu_start[], shim_percpu_end[];

unsigned long __per_cpu_offset[NR_CPUS];
typeof(this_cpu_off) this_cpu_off; /* in the per-CPU section that its declaration names */

static struct block {
	void __percpu *start; /* NULL once it is freed */
	unsigned long site;
	bool lasting;
} blocks[MAX_BLOCKS];
static unsigned int block_count;
static size_t used;

bool shim_percpu_init(void)
{
	if (!host_percpu_map(shim_percpu_start, shim_percpu_end, DYNAMIC_SIZE, SIM_CPUS))
		return false;
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		__per_cpu_offset[cpu] = host_percpu_offset(cpu);
		per_cpu(this_cpu_off, cpu) = __per_cpu_offset[cpu];
	}
	return true;
}

/* No room is used twice, so it is zero for each new owner. */
void __percpu *shim_alloc_percpu(size_t size, size_t align, unsigned long site)
{
	if (shim_allocation_fails(GFP_KERNEL))
		return NULL;
	used = ALIGN(used + size, align);
	if (used > DYNAMIC_SIZE || block_count == MAX_BLOCKS)
		shim_die(LINUX_UNSUPPORTED, "the case has used up the shim's per-CPU memory");
	blocks[block_count] = (struct block){
		(void __percpu *)((unsigned long)shim_percpu_start - used),
		site,
		shim_bringing_up,
	};
	return blocks[block_count++].start;
}

void free_percpu(void __percpu *__pdata)
{
	struct block *block = blocks;

	if (!__pdata)
		return;
	while (block < blocks + block_count && block->start != __pdata)
		block++;
	if (block == blocks + block_count)
		shim_die(LINUX_BUG, "frees per-CPU memory that is not allocated");
	*block = (struct block){ 0 };
}

unsigned int shim_percpu_blocks(void)
{
	return block_count;
}

void shim_percpu_disown(unsigned int first)
{
	for (struct block *block = blocks + first; block < blocks + block_count; block++)
		block->lasting = false;
}

void shim_percpu_report_leaks(void)
{
	for (const struct block *block = blocks; block < blocks + block_count; block++)
		if (block->start && !block->lasting)
			shim_emit((struct linux_event){ LINUX_LEAK, .site = block->site,
							.text = "per-CPU memory allocated here" });
}
