// SPDX-License-Identifier: GPL-2.0-only
/* Runs the workload, and single instructions of it on request. */
#include "sim/execute.h"

#include <assert.h>

#include "sim/loop.h"
#include "sim/retire.h"
#include "sim/varied_data.h"

static uint64_t cycles_of(const struct sim_thread *thread, unsigned int count)
{
	const uint8_t *cycles = sim_thread_block(thread)->cycles + thread->instruction;
	uint64_t sum = 0;

	while (count--)
		sum += cycles[count];
	return sum;
}

static bool needs_detail(const struct sim_cpu *cpu)
{
	return cpu->counting || cpu->machine->wants_detail;
}

void sim_aim_far_branch(const struct sim_cpu *cpu, struct dry_instruction *instruction)
{
	const struct sim_program *program = &cpu->machine->program;

	if (instruction->cpl || !cpu->depth) {
		instruction->target =
			SIM_KERNEL_BASE + program->blocks[SIM_ROUTINE_BLOCK(SIM_ENTRY)].offset;
	} else if (cpu->depth > 1) {
		instruction->target = sim_thread_ip(&cpu->frames[cpu->depth - 2].thread);
	} else {
		instruction->target = sim_thread_ip(cpu->task);
		instruction->target_cpl = cpu->task == &cpu->idle ? 0 : 3;
	}
}

void sim_step_in_detail(const struct sim_cpu *cpu, struct sim_thread *thread,
			struct dry_instruction *instruction)
{
	sim_thread_describe(thread, instruction);
	instruction->cpl = cpu->core.cpl;
	instruction->kind = sim_thread_step(thread, 1);
	instruction->target = sim_thread_ip(thread);
	if (instruction->kind == DRY_FLOW_FAR || instruction->kind == DRY_FLOW_IRET)
		sim_aim_far_branch(cpu, instruction);
	if (!cpu->machine->setup.varied_data)
		return;
	sim_vary_data(instruction, &thread->detail_random);
	if (cpu->ibs.caps.fetch_ctl2_bits & DRY_IBS_FETCH2_LAT_FILTER)
		sim_vary_fetch(instruction, &thread->detail_random);
}

static void announce_detail(struct sim_cpu *cpu, const struct dry_instruction *instruction)
{
	sim_emit(&(struct sim_event){ SIM_INSTRUCTION, cpu, SIM_UNITS,
				      .detail = { instruction, 1 } });
	sim_count(cpu, instruction);
}

static enum dry_flow_kind step_in_detail(struct sim_cpu *cpu, struct sim_thread *thread)
{
	struct dry_instruction instruction;

	sim_step_in_detail(cpu, thread, &instruction);
	announce_detail(cpu, &instruction);
	return instruction.kind;
}

/* Takes @count instructions of the current block as far as sim_announce(). */
static inline struct dry_flow retire(struct sim_cpu *cpu, unsigned int count, uint64_t cycles)
{
	struct sim_thread *thread = sim_cpu_thread(cpu);
	const uint8_t *lengths = sim_thread_block(thread)->lengths + thread->instruction;
	struct dry_flow flow = { .from = cpu->core.ip, .length = lengths[count - 1] };

	sim_pass_time(cpu->machine, cycles);
	if (!cpu->machine->skips_retires)
		sim_emit(&(struct sim_event){ SIM_RETIRE, cpu, SIM_UNITS,
					      .retired = { flow.from, lengths, count } });
	for (unsigned int i = 0; i + 1 < count; i++)
		flow.from += lengths[i];
	flow.kind =
		needs_detail(cpu) ? step_in_detail(cpu, thread) : sim_thread_step(thread, count);
	return flow;
}

static bool spent(const struct sim_budget *budget, const struct sim_thread *thread)
{
	return !budget->instructions || !budget->branches || !budget->cycles ||
	       (budget->to_dispatcher && thread->block == SIM_DISPATCHER);
}

/* The rest of the block if nothing falls inside it, else one instruction. */
static void run_batch(struct sim_cpu *cpu, struct sim_budget *budget)
{
	const struct sim_machine *machine = cpu->machine;
	const struct sim_thread *thread = sim_cpu_thread(cpu);
	unsigned int count = sim_thread_block(thread)->count - thread->instruction;
	struct dry_flow flow;
	uint64_t cycles;

	if (needs_detail(cpu))
		count = 1;
	cycles = cycles_of(thread, count);
	if (count > budget->instructions || cycles > budget->cycles ||
	    machine->clock.cycle + cycles >= machine->next_event) {
		count = 1;
		cycles = cycles_of(thread, 1);
	}
	flow = retire(cpu, count, cycles);
	sim_announce(cpu, &flow);
	budget->instructions -= count;
	budget->branches -= flow.kind != DRY_FLOW_NONE;
	budget->cycles -= cycles < budget->cycles ? cycles : budget->cycles;
}

/* As run_batch(), for as long as whole blocks end in a near branch and nothing falls inside one. */
static void run_plain_blocks(struct sim_cpu *cpu, struct sim_budget *budget)
{
	struct sim_machine *machine = cpu->machine;
	struct sim_thread *thread = sim_cpu_thread(cpu);
	struct sim_budget left;

	if (needs_detail(cpu) || thread->instruction || budget->to_dispatcher || budget->loops)
		return;
	left = *budget;
	while (left.branches && !machine->attention) {
		const struct sim_block *block = sim_thread_block(thread);
		const uint64_t end = machine->clock.cycle + block->all_cycles;
		struct dry_flow flow = { .length = block->lengths[block->count - 1] };

		if (block->count > left.instructions || block->all_cycles > left.cycles ||
		    end >= machine->next_event || !dry_is_near_branch(block->exit))
			break;
		machine->clock.cycle = end;
		if (!machine->skips_retires)
			sim_emit(&(struct sim_event){
				SIM_RETIRE, cpu, SIM_UNITS,
				.retired = { cpu->core.ip, block->lengths, block->count } });
		flow.from = thread->base + block[1].offset - flow.length;
		flow.kind = sim_thread_leave_block(thread);
		cpu->core.ip = thread->base + sim_thread_block(thread)->offset;
		sim_flow(cpu, &flow);
		left.instructions -= block->count;
		left.cycles -= block->all_cycles;
		left.branches--;
	}
	*budget = left;
}

bool sim_run(struct sim_cpu *cpu, struct sim_budget *budget)
{
	sim_wake(cpu);
	cpu->machine->attention = false;
	cpu->machine->steady = false;
	while (!spent(budget, sim_cpu_thread(cpu))) {
		if (cpu->machine->attention)
			return false;
		if (budget->loops && sim_cpu_thread(cpu)->block == SIM_DISPATCHER)
			sim_loop(cpu, budget);
		run_batch(cpu, budget);
		run_plain_blocks(cpu, budget);
		/* An interrupt with no skid comes before the next instruction. */
		sim_pass_time(cpu->machine, 0);
	}
	return true;
}

bool sim_spin(struct sim_cpu *cpu, uint64_t *instructions)
{
	struct sim_machine *machine = cpu->machine;
	const struct dry_instruction nop = {
		.address = cpu->core.ip, .cpl = cpu->core.cpl, .cycles = 1, .ops = 1
	};
	const struct dry_lap lap = { &nop, 1 };

	assert(machine->architecture == SIM_ARCH_ARC);
	machine->attention = false;
	machine->steady = false;
	while (*instructions && !machine->attention) {
		*instructions -= sim_retire_laps(cpu, &lap, 1, *instructions - 1);
		/* The one after those may be eventful. */
		sim_pass_time(machine, 1);
		announce_detail(cpu, &nop);
		(*instructions)--;
		sim_pass_time(machine, 0);
	}
	return !*instructions;
}

struct dry_flow sim_retire_routine(struct sim_cpu *cpu, enum sim_routine routine)
{
	struct sim_thread *thread = sim_cpu_thread(cpu);
	struct sim_budget budget = SIM_UNLIMITED;

	sim_wake(cpu);
	thread->wanted = routine;
	cpu->machine->steady = false;
	while (thread->block != SIM_ROUTINE_BLOCK(routine))
		run_batch(cpu, &budget);
	cpu->machine->steady = false;
	return retire(cpu, 1, cycles_of(thread, 1));
}

void sim_execute(struct sim_cpu *cpu, enum sim_routine routine, uint64_t operand)
{
	struct dry_flow flow = sim_retire_routine(cpu, routine);
	struct dry_core *core = &cpu->core;

	flow.value = operand;
	flow.size = sizeof(operand);
	switch (routine) {
	case SIM_MOV_CR3:
		core->cr3 = operand;
		break;
	case SIM_CLI:
	case SIM_STI:
		core->interrupts_enabled = routine == SIM_STI;
		break;
	case SIM_HLT:
	case SIM_MWAIT:
		cpu->asleep = true;
		break;
	case SIM_XBEGIN:
	case SIM_XEND:
		core->in_transaction = routine == SIM_XBEGIN;
		break;
	case SIM_VMXON:
	case SIM_VMXOFF:
		core->vmx = routine == SIM_VMXON ? DRY_VMX_ROOT : DRY_VMX_OFF;
		core->vmcs = 0;
		break;
	case SIM_VMPTRLD:
		core->vmcs = operand;
		break;
	default:
		break;
	}
	sim_announce(cpu, &flow);
}

/* XBEGIN's fallback is the instruction after it, which leads back to the dispatcher. */
void sim_abort_transaction(struct sim_cpu *cpu)
{
	struct sim_thread *thread = sim_cpu_thread(cpu);

	thread->block = SIM_ROUTINE_BLOCK(SIM_XBEGIN) + 1;
	thread->instruction = 0;
	thread->depth = 0;
	cpu->core.in_transaction = false;
	sim_announce_event(cpu, DRY_FLOW_ABORT, 0);
}
