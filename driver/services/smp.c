// SPDX-License-Identifier: GPL-2.0-only
/* Calls on other CPUs. The caller waits while its target has interrupts off. */
#include "shim.h"

static bool takes_interrupts(const void *hardware)
{
	return shim_irqs_enabled_on(((const struct sim_cpu *)hardware)->number);
}

/* A CPU can call itself while it is coming up or going down. */
static int call(int cpuid, smp_call_func_t func, void *info)
{
	unsigned long flags;
	unsigned int previous;

	if (cpuid != shim_cpu_number && ((unsigned int)cpuid >= nr_cpu_ids || !cpu_online(cpuid)))
		return -ENXIO;
	preempt_disable();
	if (cpuid == shim_cpu_number) {
		local_irq_save(flags);
		func(info);
		local_irq_restore(flags);
	} else {
		shim_wait_until(takes_interrupts, shim_hardware_of(cpuid),
				"a CPU to enable interrupts");
		previous = shim_switch_cpu(cpuid);
		shim_interrupt(SIM_VECTOR_CALL_FUNCTION, func, info);
		shim_switch_cpu(previous);
	}
	preempt_enable();
	return 0;
}

static bool is_on_stack(const void *object)
{
	return (unsigned long)(object - __builtin_frame_address(0)) < THREAD_SIZE;
}

/* Every call here is waited for, which would hide the use of a frame that is gone. */
int smp_call_function_single(int cpuid, smp_call_func_t func, void *info, int wait)
{
	if (!wait && cpuid != shim_cpu_number && is_on_stack(info))
		shim_report(LINUX_WARNING,
			    "another CPU gets an address on the stack, and is not waited for");
	if ((irqs_disabled() && cpu_online(shim_cpu_number)) || !in_task())
		shim_report(LINUX_WARNING, "a call to another CPU from here can deadlock");
	return call(cpuid, func, info);
}

void on_each_cpu_cond_mask(smp_cond_func_t cond_func, smp_call_func_t func, void *info, bool wait,
			   const struct cpumask *mask)
{
	unsigned int cpu;

	for_each_cpu(cpu, mask)
		if (!cond_func || cond_func(cpu, info))
			smp_call_function_single(cpu, func, info, wait);
}

void smp_call_function_many(const struct cpumask *mask, smp_call_func_t func, void *info, bool wait)
{
	unsigned int cpu;

	for_each_cpu(cpu, mask)
		if (cpu != shim_cpu_number)
			smp_call_function_single(cpu, func, info, wait);
}

void smp_call_function(smp_call_func_t func, void *info, int wait)
{
	smp_call_function_many(cpu_online_mask, func, info, wait);
}

int smp_call_function_any(const struct cpumask *mask, smp_call_func_t func, void *info, int wait)
{
	const bool here = cpumask_test_cpu(shim_cpu_number, mask);

	return smp_call_function_single(here ? shim_cpu_number
					     : cpumask_first_and(mask, cpu_online_mask),
					func, info, wait);
}

int smp_call_function_single_async(int cpu, typeof(call_single_data_t) *csd)
{
	return call(cpu, csd->func, csd->info);
}
