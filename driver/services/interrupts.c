// SPDX-License-Identifier: GPL-2.0-only
/* Interrupt entry and exit, and the chain of NMI handlers. */
#include <linux/hardirq.h>
#include <asm/irq_regs.h>
#include <asm/nmi.h>

#include "lockdep.h"
#include "shim.h"
#include "sim/execute.h"

/*
 * With no instruction of the interrupted code between them. By default perf throttles an event
 * after 400 samples, and each can bring an irq_work and an NMI with no cause.
 */
#define STORM_INTERRUPTS 2000

DEFINE_PER_CPU(struct pt_regs *, __irq_regs);

static DEFINE_PER_CPU(struct shim_registers *, interrupted);
static LIST_HEAD(nmi_handlers);
static DEFINE_PER_CPU(unsigned long, last_nmi_ip);
static DEFINE_PER_CPU(bool, last_nmi_served_several);

int __register_nmi_handler(unsigned int type, struct nmiaction *action)
{
	if (type != NMI_LOCAL)
		shim_die(LINUX_UNSUPPORTED, "the shim has only the NMI_LOCAL chain");
	if (action->flags & NMI_FLAG_FIRST)
		list_add(&action->list, &nmi_handlers);
	else
		list_add_tail(&action->list, &nmi_handlers);
	return 0;
}

void unregister_nmi_handler(unsigned int type, const char *name)
{
	struct nmiaction *action, *next;

	list_for_each_entry_safe(action, next, &nmi_handlers, list)
		if (strcmp(action->name, name) == 0)
			list_del_init(&action->list);
}

/* An NMI that served several sources may have left a second one latched, with nothing to do. */
static void handle_nmi(void *unused)
{
	struct pt_regs *regs = &this_cpu_read(interrupted)->regs;
	const bool back_to_back = regs->ip == this_cpu_xchg(last_nmi_ip, regs->ip);
	const bool foreign = shim_hardware()->foreign_nmi;
	struct nmiaction *action;
	const unsigned int counted = shim_perf_interrupts();
	int handled = 0;

	/* The other source's handler comes first, so a later request is left for the next NMI. */
	shim_hardware()->foreign_nmi = false;
	if (!back_to_back)
		this_cpu_write(last_nmi_served_several, false);
	list_for_each_entry(action, &nmi_handlers, list)
		handled += action->handler(NMI_LOCAL, regs);
	shim_emit((struct linux_event){ LINUX_NMI_SERVED,
					.counted = shim_perf_interrupts() - counted,
					.claims = handled, .foreign = foreign });
	handled += foreign;
	if (handled > 1)
		this_cpu_write(last_nmi_served_several, true);
	if (!handled && !this_cpu_read(last_nmi_served_several))
		shim_emit((struct linux_event){ LINUX_UNCLAIMED_NMI });
}

/* Reports cut a call stack here: what lies beyond was merely interrupted. */
noinline void shim_interrupt(enum sim_vector vector, void (*handler)(void *context), void *context)
{
	struct sim_cpu *hardware = shim_hardware();
	const bool nmi = vector == SIM_VECTOR_NMI;
	const int nesting = HARDIRQ_OFFSET + (nmi ? NMI_OFFSET : 0);
	const bool from_kernel = hardware->depth;
	const bool was_asleep = hardware->asleep;
	struct shim_registers saved;
	struct shim_registers *outer = this_cpu_xchg(interrupted, &saved);
	struct pt_regs *outer_regs = raw_cpu_read(__irq_regs);

	/* x86 leaves get_irq_regs() as it is for NMIs, irq_work and calls from other CPUs. */
	if (vector == SIM_VECTOR_TIMER ||
	    (shim_architecture() != SHIM_X86 && vector != SIM_VECTOR_RESCHEDULE))
		raw_cpu_write(__irq_regs, &saved.regs);
	shim_save_registers(&saved);
	if (!from_kernel)
		shim_save_user_registers();
	shim_eflags = 0;
	sim_interrupt(hardware, vector);
	/* Linux switches tasks on the way out of the interrupt that asks for it. */
	if (vector != SIM_VECTOR_RESCHEDULE)
		__preempt_count_add(nesting);
	shim_lockdep_run_handler(vector, handler, context);
	if (vector != SIM_VECTOR_RESCHEDULE)
		__preempt_count_sub(nesting);
	raw_cpu_write(__irq_regs, outer_regs);
	this_cpu_write(interrupted, outer);

	if (!from_kernel && !nmi)
		shim_exit_work();
	sim_leave(hardware);
	shim_eflags = saved.regs.flags & X86_EFLAGS_IF;
	if (!from_kernel && hardware->task == &hardware->idle && !hardware->nmi_pending &&
	    (was_asleep || vector == SIM_VECTOR_RESCHEDULE))
		sim_execute(hardware, SIM_HLT, 0);
}

static bool take_one_interrupt(void)
{
	struct sim_cpu *hardware = shim_hardware();

	if (hardware->nmi_pending && !hardware->in_nmi) {
		shim_interrupt(SIM_VECTOR_NMI, handle_nmi, NULL);
	} else if (!irqs_disabled() && shim_arc_irq_pending(shim_cpu_number)) {
		shim_interrupt(SIM_VECTOR_ARC_PCT, shim_arc_interrupt, NULL);
	} else if (!irqs_disabled() && shim_irq_work_pending(shim_cpu_number)) {
		shim_interrupt(SIM_VECTOR_IRQ_WORK, shim_irq_work_interrupt, NULL);
	} else if (!irqs_disabled() && hardware->timer_pending) {
		hardware->timer_pending = false;
		shim_interrupt(SIM_VECTOR_TIMER, shim_timer_interrupt, NULL);
	} else {
		return false;
	}
	return true;
}

/* Named so that reports do not blame the code that the storm keeps from running. */
static noinline void shim_interrupt_storm(void)
{
	shim_die(LINUX_STORM, "%u interrupts in a row", STORM_INTERRUPTS);
}

void shim_take_interrupts(void)
{
	for (unsigned int taken = 0; take_one_interrupt(); taken++)
		if (taken == STORM_INTERRUPTS)
			shim_interrupt_storm();
}

static bool can_take_one(unsigned int cpu)
{
	const struct sim_cpu *hardware = shim_hardware_of(cpu);

	return (hardware->nmi_pending && !hardware->in_nmi) ||
	       (shim_irqs_enabled_on(cpu) &&
		(hardware->timer_pending || shim_irq_work_pending(cpu) ||
		 shim_arc_irq_pending(cpu)));
}

void shim_take_all_interrupts(void)
{
	const unsigned int previous = shim_cpu_number;
	unsigned int cpu = 0, rounds = 0;

	shim_begin_operation();
	while (cpu < SIM_CPUS) {
		if (!can_take_one(cpu)) {
			cpu++;
			continue;
		}
		if (++rounds == STORM_INTERRUPTS)
			shim_interrupt_storm();
		shim_switch_cpu(cpu);
		shim_take_interrupts();
		cpu = 0; /* that took time, and may have raised others */
	}
	shim_switch_cpu(previous);
}
