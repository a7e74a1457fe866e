// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/workload.h"

#include "conformance/harness/reader.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/interval.h"

void workload_take_interrupts(struct harness *harness)
{
	if (harness->kernel) {
		harness->kernel->take_interrupts();
		reader_catch_up(harness);
		interval_settle(harness);
		return;
	}
	/* Without a kernel, the handler does nothing. */
	for (struct sim_cpu *cpu = harness->machine.cpus; cpu < harness->machine.cpus + SIM_CPUS;
	     cpu++) {
		if (cpu->nmi_pending) {
			sim_interrupt(cpu, SIM_VECTOR_NMI);
			sim_leave(cpu);
		}
	}
}

void workload_run(struct harness *harness, struct sim_budget budget)
{
	struct sim_cpu *cpu = harness_cpu(harness);
	bool done;

	if (harness->kernel)
		tasks_current(harness);
	do {
		workload_take_interrupts(harness);
		harness->workload_cpu = cpu;
		harness->workload_depth = cpu->depth;
		done = sim_run(cpu, &budget);
		harness->workload_cpu = NULL;
	} while (!done);
	workload_take_interrupts(harness);
}

void workload_spin(struct harness *harness, uint64_t instructions)
{
	if (harness->machine.architecture != SIM_ARCH_ARC)
		harness_give_up(harness, MESSAGE_ERROR, "only an ARC core can spin");
	while (instructions) {
		sim_spin(harness_cpu(harness), &instructions);
		workload_take_interrupts(harness);
	}
}

void workload_wait(struct harness *harness, uint64_t cycles)
{
	const struct dry_clock *clock = &harness->machine.clock;
	const uint64_t end = clock->cycle + cycles;

	while (clock->cycle < end) {
		sim_wait(&harness->machine, end - clock->cycle);
		workload_take_interrupts(harness);
	}
}

unsigned int workload_enter_ring(struct harness *harness, unsigned int ring)
{
	struct sim_cpu *cpu = harness_cpu(harness);
	const unsigned int previous = cpu->core.cpl;
	struct sim_budget budget = SIM_UNLIMITED;

	if (ring == previous)
		return previous;
	budget.to_dispatcher = true;
	workload_run(harness, budget);
	if (ring && harness->kernel)
		harness->kernel->processes->leave(cpu->number);
	else if (ring)
		sim_leave(cpu);
	else
		sim_syscall(cpu);
	return previous;
}
