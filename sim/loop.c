// SPDX-License-Identifier: GPL-2.0-only
#include "sim/loop.h"

static uint64_t smaller(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

uint64_t sim_retire_laps(struct sim_cpu *cpu, const struct dry_lap *lap, uint64_t cycles,
			 uint64_t most)
{
	struct sim_machine *machine = cpu->machine;
	const uint64_t quiet = machine->next_event - machine->clock.cycle;
	uint64_t times = cpu->tracing || !quiet ? 0 : smaller(most, (quiet - 1) / cycles);

	sim_for_each_unit(id, cpu->counting)
		times = sim_units[id]->headroom ? smaller(times, sim_units[id]->headroom(cpu, lap))
						: 0;
	if (!times)
		return 0;
	sim_pass_time(machine, times * cycles);
	for (unsigned int i = 0; i < lap->count; i++)
		sim_emit(&(struct sim_event){ SIM_INSTRUCTION, cpu, SIM_UNITS,
					      .detail = { &lap->instructions[i], times } });
	machine->steady = false; /* there was no SIM_RETIRE */
	sim_for_each_unit(id, cpu->counting)
		if (sim_units[id]->retire_laps)
			sim_units[id]->retire_laps(cpu, lap, times);
	return times;
}

/* A lap that is too long to keep is run once, as any other. */
static void begin(struct sim_loop *loop, const struct sim_cpu *cpu)
{
	struct sim_thread scout = *sim_cpu_thread(cpu);

	loop->thread = sim_cpu_thread(cpu);
	loop->start = scout;
	loop->count = loop->cycles = loop->branches = 0;
	do {
		struct dry_instruction *instruction = &loop->instructions[loop->count++];

		sim_step_in_detail(cpu, &scout, instruction);
		loop->cycles += instruction->cycles;
		loop->branches += instruction->kind != DRY_FLOW_NONE;
	} while (scout.block != SIM_DISPATCHER && loop->count < SIM_LONGEST_LAP);
	loop->end = scout;
	loop->until =
		scout.block == SIM_DISPATCHER ? cpu->machine->clock.cycle + SIM_CYCLES_A_LOOP : 0;
}

void sim_loop(struct sim_cpu *cpu, struct sim_budget *budget)
{
	struct sim_thread *thread = sim_cpu_thread(cpu);
	struct sim_loop *loop = &cpu->machine->loop;
	const uint64_t now = cpu->machine->clock.cycle;
	uint64_t times;

	if (loop->thread != thread || loop->end.random != thread->random || now >= loop->until)
		begin(loop, cpu);
	if (!loop->until)
		return;
	*thread = loop->start;

	/* The caller runs one more. */
	times = smaller(smaller(budget->cycles - 1, loop->until - now - 1) / loop->cycles,
			smaller((budget->instructions - 1) / loop->count,
				(budget->branches - 1) / loop->branches));
	times = sim_retire_laps(cpu, &(struct dry_lap){ loop->instructions, loop->count },
				loop->cycles, times);
	budget->cycles -= times * loop->cycles;
	budget->instructions -= times * loop->count;
	budget->branches -= times * loop->branches;
}
