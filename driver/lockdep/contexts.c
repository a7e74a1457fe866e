// SPDX-License-Identifier: GPL-2.0-only
/*
 * The context that code runs in. Lockdep keeps it by CPU and by task, as does the shim, so
 * operations that are under way on several CPUs need no more.
 */
#include <linux/hardirq.h>
#include <linux/irqflags.h>

#include "driver/services/lockdep.h"

DEFINE_PER_CPU(int, hardirqs_enabled);
DEFINE_PER_CPU(int, hardirq_context);
bool early_boot_irqs_disabled;

void shim_lockdep_init_task(struct task_struct *task)
{
	lockdep_init_task(task);
	task->softirqs_enabled = 1;
	/* An idle task is the first to run on its CPU, and starts with interrupts on. */
	if (!task->pid)
		this_cpu_write(hardirqs_enabled, 1);
}

void trace_hardirqs_on(void)
{
	lockdep_hardirqs_on_prepare();
	lockdep_hardirqs_on(_RET_IP_);
}

void trace_hardirqs_off(void)
{
	lockdep_hardirqs_off(_RET_IP_);
}

void shim_lockdep_run_handler(enum sim_vector vector, void (*handler)(void *context), void *context)
{
	const bool were_enabled = lockdep_hardirqs_enabled();
	/* A switch of tasks happens on the way out of its interrupt. */
	const bool hardirq = vector != SIM_VECTOR_RESCHEDULE;

	/* In an NMI, lockdep checks only that no lock is shared with other contexts. */
	if (vector == SIM_VECTOR_NMI)
		lockdep_off();
	trace_hardirqs_off();
	if (hardirq)
		lockdep_hardirq_enter();
	handler(context);
	if (hardirq)
		lockdep_hardirq_exit();
	if (were_enabled)
		trace_hardirqs_on();
	if (vector == SIM_VECTOR_NMI)
		lockdep_on();
}

void shim_lockdep_enter_softirq(void)
{
	unsigned long flags;

	raw_local_irq_save(flags);
	lockdep_softirqs_off(_RET_IP_);
	lockdep_softirq_enter();
	raw_local_irq_restore(flags);
}

void shim_lockdep_leave_softirq(void)
{
	unsigned long flags;

	raw_local_irq_save(flags);
	lockdep_softirq_exit();
	lockdep_softirqs_on(_RET_IP_);
	raw_local_irq_restore(flags);
}
