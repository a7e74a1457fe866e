// SPDX-License-Identifier: GPL-2.0-only
/* Into and out of the kernel, a guest and system management mode. */
#include "sim/execute.h"

#include <assert.h>

#include "models/random.h"
#include "sim/retire.h"

#define GUEST_BASE UINT64_C(0xffffffffa0000000)
#define FAULTING_ADDRESS UINT64_C(0x7ffd12345000)
#define EXIT_REASON_CPUID 10

static void push_frame(struct sim_cpu *cpu, uint64_t base, unsigned int vector)
{
	struct sim_machine *machine = cpu->machine;
	struct sim_frame *frame;

	assert(cpu->depth < SIM_NESTING);
	frame = &cpu->frames[cpu->depth++];
	frame->vector = vector;
	sim_thread_init(&frame->thread, &machine->program, base, dry_random(&machine->random));
}

void sim_enter_kernel(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	push_frame(cpu, SIM_KERNEL_BASE, 0);
	sim_announce(cpu, flow);
}

void sim_syscall(struct sim_cpu *cpu)
{
	const struct dry_flow flow = sim_retire_routine(cpu, SIM_SYSCALL);

	sim_enter_kernel(cpu, &flow);
}

void sim_interrupt(struct sim_cpu *cpu, enum sim_vector vector)
{
	sim_wake(cpu);
	sim_emit(&(struct sim_event){ SIM_INTERRUPT, cpu, SIM_UNITS, .vector = vector });
	if (vector == SIM_VECTOR_NMI) {
		cpu->nmi_pending = false;
		cpu->in_nmi = true;
	}
	push_frame(cpu, SIM_KERNEL_BASE, vector);
	if (vector == SIM_VECTOR_PAGE_FAULT)
		sim_announce_event(cpu, DRY_FLOW_PAGE_FAULT, FAULTING_ADDRESS);
	else
		sim_announce_event(cpu, DRY_FLOW_INTERRUPT, vector);
}

void sim_enter_guest(struct sim_cpu *cpu)
{
	const struct dry_flow flow = sim_retire_routine(cpu, SIM_VMLAUNCH);

	push_frame(cpu, GUEST_BASE, 0);
	cpu->core.vmx = DRY_VMX_GUEST;
	sim_announce(cpu, &flow);
}

void sim_leave(struct sim_cpu *cpu)
{
	const struct sim_frame *frame = &cpu->frames[cpu->depth - 1];
	struct dry_flow flow;

	if (frame->thread.base == GUEST_BASE) {
		cpu->depth--;
		cpu->core.vmx = DRY_VMX_ROOT;
		sim_announce_event(cpu, DRY_FLOW_VM_EXIT, EXIT_REASON_CPUID);
		return;
	}
	flow = sim_retire_routine(cpu, frame->vector ? SIM_IRET : SIM_SYSRET);
	if (frame->vector == SIM_VECTOR_NMI)
		cpu->in_nmi = false;
	cpu->depth--;
	sim_announce(cpu, &flow);
}

void sim_switch_task(struct sim_cpu *cpu, struct sim_thread *task)
{
	assert(cpu->depth);
	cpu->task = task ? task : &cpu->idle;
}

void sim_smi(struct sim_cpu *cpu, uint64_t cycles)
{
	sim_wake(cpu);
	sim_announce_event(cpu, DRY_FLOW_SMI, 0);
	sim_pass_time(cpu->machine, cycles);
	sim_announce_event(cpu, DRY_FLOW_RSM, 0);
}
