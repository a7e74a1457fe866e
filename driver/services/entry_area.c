// SPDX-License-Identifier: GPL-2.0-only
/* The CPU entry area, which holds the debug store and stays mapped under page-table isolation. */
#include <linux/mm.h>
#include <asm/cpu_entry_area.h>
#include <asm/tlbflush.h>

#include "shim.h"

#define AREA_ORDER 10

static struct cpu_entry_area *areas;

pteval_t __default_kernel_pte_mask = ~0UL;

void shim_entry_area_init(void)
{
	struct sim_memory *ram = &shim_setup.machine->memory;

	BUILD_BUG_ON(SIM_CPUS * sizeof(*areas) > PAGE_SIZE << AREA_ORDER);
	areas = page_address(alloc_pages(GFP_KERNEL | __GFP_ZERO, AREA_ORDER));
	ram->isolated = shim_setup.page_table_isolation;
	ram->shared_start = (unsigned long)areas;
	ram->shared_end = (unsigned long)(areas + SIM_CPUS);
}

struct cpu_entry_area *get_cpu_entry_area(int cpu)
{
	return &areas[cpu];
}

/* The area has memory of its own in place of aliases. Kernel and hardware both use only that. */
void cea_set_pte(void *cea_vaddr, phys_addr_t pa, pgprot_t flags)
{
}

void flush_tlb_kernel_range(unsigned long start, unsigned long end)
{
}
