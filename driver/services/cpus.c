// SPDX-License-Identifier: GPL-2.0-only
/* The set of CPUs, and which of them the host thread is playing. */
#include <linux/cpu.h>
#include <linux/cpumask.h>
#include <linux/jump_label.h>
#include <asm/hardirq.h>
#include <asm/processor.h>
#include <asm/topology.h>

#include "shim.h"

unsigned int nr_cpu_ids = SIM_CPUS;
atomic_t __num_online_cpus = ATOMIC_INIT(1);
struct cpumask __cpu_possible_mask;
struct cpumask __cpu_present_mask;
struct cpumask __cpu_online_mask;

typeof(__max_smt_threads) __max_smt_threads;
DEFINE_PER_CPU_READ_MOSTLY(cpumask_var_t, cpu_sibling_map);
DEFINE_PER_CPU_READ_MOSTLY(cpumask_var_t, cpu_core_map);
DEFINE_PER_CPU_READ_MOSTLY(cpumask_var_t, cpu_die_map);
DEFINE_PER_CPU_SHARED_ALIGNED(irq_cpustat_t, irq_stat);
bool static_key_initialized = true;

unsigned int shim_cpu_number;
unsigned long shim_eflags = X86_EFLAGS_IF;

static unsigned long saved_eflags[SIM_CPUS];
static int saved_preempt_count[SIM_CPUS];

unsigned int shim_switch_cpu(unsigned int cpu)
{
	const unsigned int previous = shim_cpu_number;

	if (cpu == previous)
		return previous;
	saved_eflags[previous] = shim_eflags;
	saved_preempt_count[previous] = preempt_count();
	host_percpu_select(cpu);
	shim_cpu_number = cpu;
	shim_eflags = saved_eflags[cpu];
	return previous;
}

bool shim_irqs_enabled_on(unsigned int cpu)
{
	return (cpu == shim_cpu_number ? shim_eflags : saved_eflags[cpu]) & X86_EFLAGS_IF;
}

int shim_preempt_count_on(unsigned int cpu)
{
	return cpu == shim_cpu_number ? preempt_count() : saved_preempt_count[cpu];
}

bool shim_may_migrate(void)
{
	return !preempt_count() && !irqs_disabled() && !shim_pinned;
}

const struct cpumask *cpu_clustergroup_mask(int cpu)
{
	return per_cpu(cpu_core_map, cpu);
}

void shim_cpus_init(void)
{
	const bool smt = shim_setup.machine->setup.smt;
	unsigned int cpu;

	__max_smt_threads = 1 + smt;
	cpumask_set_cpu(0, &__cpu_online_mask);
	for (cpu = 0; cpu < SIM_CPUS; cpu++)
		cpumask_set_cpu(cpu, &__cpu_possible_mask);
	__cpu_present_mask = __cpu_possible_mask;
	for_each_possible_cpu(cpu) {
		cpumask_set_cpu(cpu, per_cpu(cpu_sibling_map, cpu));
		cpumask_set_cpu(cpu ^ smt, per_cpu(cpu_sibling_map, cpu));
		cpumask_copy(per_cpu(cpu_core_map, cpu), cpu_possible_mask);
		cpumask_copy(per_cpu(cpu_die_map, cpu), cpu_possible_mask);
		shim_set_cpu_number(cpu);
		saved_eflags[cpu] = X86_EFLAGS_IF;
	}
	host_percpu_select(0);
}
