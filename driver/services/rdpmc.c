// SPDX-License-Identifier: GPL-2.0-only
/* CR4.PCE, which lets user code read the counters. It follows the CPU's address space. */
#include <linux/perf_event.h>

#include <asm/mmu_context.h>

#include "shim.h"

static struct mm_struct *loaded[SIM_CPUS];
static bool allowed[SIM_CPUS];

void cr4_update_pce(void *ignored)
{
	const struct mm_struct *mm = loaded[shim_cpu_number];

	allowed[shim_cpu_number] = static_key_enabled(&rdpmc_always_available_key) ||
				   (!static_key_enabled(&rdpmc_never_available_key) && mm &&
				    atomic_read(&mm->context.perf_rdpmc_allowed));
	if (allowed[shim_cpu_number])
		perf_clear_dirty_counters();
}

void shim_load_mm(struct mm_struct *mm)
{
	struct mm_struct *old = loaded[shim_cpu_number];
	unsigned long flags;

	if (mm == old)
		return;
	local_irq_save(flags);
	if (old)
		cpumask_clear_cpu(shim_cpu_number, mm_cpumask(old));
	if (mm)
		cpumask_set_cpu(shim_cpu_number, mm_cpumask(mm));
	loaded[shim_cpu_number] = mm;
	cr4_update_pce(NULL);
	local_irq_restore(flags);
}

bool shim_allows_rdpmc(unsigned int cpu)
{
	return allowed[cpu];
}
