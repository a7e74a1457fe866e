/* SPDX-License-Identifier: GPL-2.0-only */
/* Makes a CPU retire instructions: those of its workload, and single ones on request. */
#ifndef DRYPMU_SIM_EXECUTE_H
#define DRYPMU_SIM_EXECUTE_H

#include "sim/machine.h"

/* What is left to run. The first to reach 0 ends the run; DRY_NEVER sets no limit. */
struct sim_budget {
	uint64_t instructions;
	uint64_t branches;
	uint64_t cycles;
	bool to_dispatcher; /* end there too, where sim_execute() needs no detour */
	bool loops;	    /* see sim/loop.h */
};

#define SIM_UNLIMITED ((struct sim_budget){ DRY_NEVER, DRY_NEVER, DRY_NEVER, false, false })

/* True once @budget is spent; false if it stopped because an interrupt became pending. */
bool sim_run(struct sim_cpu *cpu, struct sim_budget *budget);

/* Gives a SYSCALL, a SYSRET or an IRET that is about to retire its target. */
void sim_aim_far_branch(const struct sim_cpu *cpu, struct dry_instruction *instruction);
/* Moves @thread, which is the CPU's or a copy, past its next @instruction. It tells nobody. */
void sim_step_in_detail(const struct sim_cpu *cpu, struct sim_thread *thread,
			struct dry_instruction *instruction);

/* As sim_run() for a loop of NOPs, billions at a time. Only ARC, which has no trace, can do it. */
bool sim_spin(struct sim_cpu *cpu, uint64_t *instructions);

/*
 * Runs on to @routine's instruction and retires it. @operand is the value for CR3, the VMCS,
 * MWAIT or PTWRITE. Not for the routines that the functions below run.
 */
void sim_execute(struct sim_cpu *cpu, enum sim_routine routine, uint64_t operand);
void sim_abort_transaction(struct sim_cpu *cpu);

/* entry.c */

/* The second half of sim_syscall(), for the instruction of @flow, which has retired. */
void sim_enter_kernel(struct sim_cpu *cpu, const struct dry_flow *flow);

void sim_syscall(struct sim_cpu *cpu);
void sim_interrupt(struct sim_cpu *cpu, enum sim_vector vector);
void sim_enter_guest(struct sim_cpu *cpu);
/* Undoes the latest of the three above: SYSRET, IRET or a VM exit. */
void sim_leave(struct sim_cpu *cpu);

/* From inside the kernel: what the last sim_leave() will return to. NULL is the idle thread. */
void sim_switch_task(struct sim_cpu *cpu, struct sim_thread *task);

/* The CPU disappears into system management mode for @cycles. */
void sim_smi(struct sim_cpu *cpu, uint64_t cycles);

#endif
