// SPDX-License-Identifier: GPL-2.0-only
/* The way into the kernel by a system call or a fault, and the work that is done on the way out. */
#include <linux/task_work.h>
#include <linux/irq_work.h>

#include "lockdep.h"
#include "shim.h"
#include "sim/execute.h"

static void do_nothing(struct irq_work *work)
{
}

int task_work_add(struct task_struct *task, struct callback_head *twork,
		  enum task_work_notify_mode mode)
{
	static struct irq_work kicks[SIM_CPUS] = { [0 ... SIM_CPUS - 1] =
							   IRQ_WORK_INIT(do_nothing) };

	if (task->exit_state)
		return -ESRCH;
	twork->next = task->task_works;
	task->task_works = twork;
	/* The work is done on the way out of an interrupt, but not of an NMI. */
	if (in_nmi())
		irq_work_queue(&kicks[shim_cpu_number]);
	else if (task != current && task_curr(task))
		irq_work_queue_on(&kicks[task_cpu(task)], task_cpu(task));
	return 0;
}

bool task_work_cancel(struct task_struct *task, struct callback_head *cb)
{
	struct callback_head **link = &task->task_works;

	while (*link && *link != cb)
		link = &(*link)->next;
	if (!*link)
		return false;
	*link = cb->next;
	return true;
}

void task_work_run(void)
{
	while (current->task_works) {
		struct callback_head *work = current->task_works;

		current->task_works = work->next;
		work->func(work);
	}
}

void shim_exit_work(void)
{
	local_irq_enable();
	do {
		task_work_run();
		shim_rcu_run_callbacks();
		shim_take_interrupts();
	} while (current->task_works);
	raw_local_irq_disable(); /* lockdep does not hear of it, nor of the return that undoes it */
}

static bool is_available(const void *hardware)
{
	return !((const struct sim_cpu *)hardware)->depth && !shim_machine_stopped;
}

unsigned int shim_claim_cpu(unsigned int cpu)
{
	shim_wait_until(is_available, shim_hardware_of(cpu), "a CPU to leave the kernel");
	shim_begin_operation();
	shim_emit((struct linux_event){ LINUX_ENTRY });
	return shim_switch_cpu(cpu);
}

unsigned int shim_enter_kernel(unsigned int cpu)
{
	const unsigned int previous = shim_claim_cpu(cpu);
	struct sim_cpu *hardware = shim_hardware();
	struct sim_budget budget = SIM_UNLIMITED;

	budget.to_dispatcher = true;
	while (!sim_run(hardware, &budget))
		shim_take_interrupts();
	shim_save_user_registers();
	sim_syscall(hardware);
	return previous;
}

unsigned int shim_enter_by_fault(unsigned int cpu)
{
	const unsigned int previous = shim_claim_cpu(cpu);

	shim_save_user_registers();
	sim_interrupt(shim_hardware(), SIM_VECTOR_PAGE_FAULT);
	return previous;
}

void shim_leave_kernel(unsigned int previous_cpu)
{
	struct sim_cpu *hardware = shim_hardware();

	if (preempt_count() || irqs_disabled())
		shim_die(LINUX_BUG, "a system call returns with %s off",
			 irqs_disabled() ? "interrupts" : "preemption");
	shim_exit_work();
	shim_lockdep_check_task();
	if (shim_holds_locks())
		shim_die(LINUX_BUG, "a system call returns with a lock held");
	sim_leave(hardware);
	shim_eflags = X86_EFLAGS_IF;
	if (hardware->task == &hardware->idle)
		sim_execute(hardware, SIM_HLT, 0);
	shim_switch_cpu(previous_cpu);
	shim_take_all_interrupts();
}
