// SPDX-License-Identifier: GPL-2.0-only
/* What each CPU knows of itself, and the way to its local APIC. */
#include <linux/cpumask.h>
#include <asm/apic.h>
#include <asm/cpu.h>
#include <asm/processor.h>

#include "driver/services/shim.h"
#include "releases.h"

#define HYBRID_LEAF 0x1a

#ifdef RELEASE_HAS_PCPU_HOT
DEFINE_PER_CPU_ALIGNED(struct pcpu_hot, pcpu_hot);
#define HOT(member) pcpu_hot.member
#else
/* Their per-CPU sections vary, and come with the declarations. */
typeof(current_task) current_task;
typeof(__preempt_count) __preempt_count;
typeof(cpu_number) cpu_number;
#define HOT(member) member
#endif

#ifdef RELEASE_HAS_POSSIBLE_COUNT
unsigned int __num_possible_cpus = SIM_CPUS;
#endif

void shim_set_current(struct task_struct *task)
{
	this_cpu_write(HOT(current_task), task);
}

struct task_struct *shim_current_on(unsigned int cpu)
{
	return per_cpu(HOT(current_task), cpu);
}

void shim_set_cpu_number(unsigned int cpu)
{
	per_cpu(HOT(cpu_number), cpu) = cpu;
}

void shim_set_core_type(struct cpuinfo_x86 *info, u32 hybrid_leaf)
{
#ifdef RELEASE_HAS_TOPOLOGY_CPU_TYPE
	info->topo.cpu_type = hybrid_leaf;
#endif
}

#ifdef RELEASE_HAS_HYBRID_TYPE_CALL
u8 get_this_hybrid_cpu_type(void)
{
	return boot_cpu_has(X86_FEATURE_HYBRID_CPU) ? cpuid_eax(HYBRID_LEAF) >> 24 : 0;
}
#endif

#ifdef RELEASE_HAS_HYBRID_ID_CALL
u32 get_this_hybrid_cpu_native_id(void)
{
	return boot_cpu_has(X86_FEATURE_HYBRID_CPU) ? cpuid_eax(HYBRID_LEAF) & GENMASK(23, 0) : 0;
}
#endif

#ifdef RELEASE_HAS_APIC_STATIC_CALLS
DEFINE_STATIC_CALL(apic_call_read, shim_apic_read);
DEFINE_STATIC_CALL(apic_call_write, shim_apic_write);
#else
static struct apic x2apic = { .read = shim_apic_read, .write = shim_apic_write };
struct apic *apic = &x2apic;
#endif
