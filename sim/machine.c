// SPDX-License-Identifier: GPL-2.0-only
#include "sim/machine.h"

#include <string.h>

#include "models/capability.h"
#include "models/random.h"

#define KERNEL_CR3 0x1000
/* For a profile whose PLATFORM_INFO gives none. */
#define DEFAULT_RATIO 30

static void expect_event(struct sim_cpu *cpu, uint64_t cycle)
{
	if (cycle < cpu->next_event)
		cpu->next_event = cycle;
	if (cycle < cpu->machine->next_event)
		cpu->machine->next_event = cycle;
}

void sim_unit_changed(struct sim_cpu *cpu, enum sim_unit_id id)
{
	const struct sim_unit *unit = sim_units[id];

	cpu->next_events[id] = unit->next_event ? unit->next_event(cpu) : DRY_NEVER;
	expect_event(cpu, cpu->next_events[id]);
	if (unit->is_tracing)
		cpu->tracing = dry_set_bits(cpu->tracing, DRY_BIT(id), unit->is_tracing(cpu));
	if (unit->is_counting)
		cpu->counting = dry_set_bits(cpu->counting, DRY_BIT(id), unit->is_counting(cpu));
}

void sim_rare_flow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	cpu->machine->steady = false;
	sim_for_each_unit(id, cpu->following) {
		sim_units[id]->flow(cpu, flow);
		sim_unit_changed(cpu, id);
	}
}

void sim_count(struct sim_cpu *cpu, const struct dry_instruction *instruction)
{
	const unsigned int counting = cpu->counting;

	sim_for_each_unit(id, counting) {
		sim_units[id]->retire(cpu, instruction);
		sim_unit_changed(cpu, id);
	}
}

void sim_set_skid(struct sim_machine *machine, uint64_t cycles)
{
	for (struct sim_cpu *cpu = machine->cpus; cpu < machine->cpus + SIM_CPUS; cpu++)
		sim_for_each_unit(id, cpu->units)
			if (sim_units[id]->set_skid)
				sim_units[id]->set_skid(cpu, cycles);
}

unsigned int sim_pmis_on_their_way(const struct sim_cpu *cpu)
{
	unsigned int units = 0;

	sim_for_each_unit(id, cpu->units)
		if (sim_units[id]->interrupt_is_coming && sim_units[id]->interrupt_is_coming(cpu))
			units |= 1U << id;
	return units;
}

void sim_hasten_pmis(struct sim_cpu *cpu, unsigned int units)
{
	units &= sim_pmis_on_their_way(cpu);
	sim_for_each_unit(id, units) {
		sim_units[id]->hasten(cpu);
		sim_unit_changed(cpu, id);
	}
	sim_pass_time(cpu->machine, 0);
}

void sim_raise_foreign_nmi(struct sim_cpu *cpu)
{
	cpu->foreign_nmi = true;
	cpu->nmi_pending = true;
	cpu->machine->attention = true;
}

static void init_cpu(struct sim_machine *machine, unsigned int number)
{
	struct sim_cpu *cpu = &machine->cpus[number];

	cpu->machine = machine;
	cpu->number = number;
	cpu->identity = machine->setup.core_types[number >= SIM_CPUS / 2];
	cpu->timer = DRY_NEVER;
	sim_thread_init(&cpu->idle, &machine->program, SIM_KERNEL_BASE,
			dry_random(&machine->random));
	cpu->task = &cpu->idle;
	cpu->core = (struct dry_core){
		.clock = &machine->clock,
		.ip = sim_thread_ip(cpu->task),
		.cr3 = KERNEL_CR3,
		.interrupts_enabled = true,
	};
	for (enum sim_unit_id id = 0; id < SIM_UNITS; id++) {
		sim_socket_init(&cpu->sockets[id], cpu, id);
		sim_units[id]->init(cpu, &cpu->sockets[id].port, dry_random(&machine->random));
		if (sim_units[id]->architecture != machine->architecture)
			continue;
		cpu->units |= DRY_BIT(id);
		if (sim_units[id]->flow)
			cpu->following |= DRY_BIT(id);
	}
}

bool sim_machine_init(struct sim_machine *machine, const struct sim_setup *setup)
{
	const struct dry_identity *identity = setup->core_types[0];
	const uint64_t top = DRY_BIT(dry_capability_get(identity, DRY_CAP_PHYSICAL_BITS) % 64);
	const uint32_t ratio = dry_capability_get(identity, DRY_CAP_BASE_RATIO);

	memset(machine, 0, sizeof(*machine));
	machine->setup = *setup;
	machine->random = setup->seed;
	machine->architecture = dry_capability_get(identity, DRY_CAP_ARC_V2) ||
						dry_capability_get(identity, DRY_CAP_ARC_700)
					? SIM_ARCH_ARC
					: SIM_ARCH_X86;
	machine->next_event = DRY_NEVER;
	machine->clock.tsc_ratio = ratio ? ratio : DEFAULT_RATIO;
	machine->clock.core_ratio = machine->clock.tsc_ratio;
	sim_program_generate(&machine->program, dry_random(&machine->random));
	for (unsigned int number = 0; number < SIM_CPUS; number++)
		init_cpu(machine, number);
	/* At the very top all upper address bits are set, so that losing any one misses RAM. */
	return sim_memory_init(&machine->memory, setup->high_memory && top > SIM_LOW_RAM
							 ? top - SIM_RAM_SIZE
							 : SIM_LOW_RAM);
}

void sim_cpu_reset(struct sim_cpu *cpu, bool warm)
{
	cpu->core.vmx = DRY_VMX_OFF;
	cpu->core.vmcs = 0;
	cpu->nmi_pending = false;
	sim_for_each_unit(id, cpu->units) {
		sim_units[id]->reset(cpu, warm);
		sim_unit_changed(cpu, id);
	}
}

void sim_set_timer(struct sim_cpu *cpu, uint64_t cycle)
{
	cpu->timer = cycle;
	expect_event(cpu, cycle);
}

static void advance_unit(struct sim_cpu *cpu, enum sim_unit_id id)
{
	const struct sim_unit *unit = sim_units[id];

	if (unit->next_event && unit->next_event(cpu) <= cpu->machine->clock.cycle)
		unit->advance(cpu);
	sim_unit_changed(cpu, id);
}

static void advance_cpu(struct sim_cpu *cpu)
{
	const uint64_t now = cpu->machine->clock.cycle;

	cpu->next_event = DRY_NEVER;
	sim_for_each_unit(id, cpu->units) {
		if (cpu->next_events[id] <= now)
			advance_unit(cpu, id);
		else
			expect_event(cpu, cpu->next_events[id]);
	}
	if (cpu->timer <= now) {
		cpu->timer = DRY_NEVER;
		cpu->timer_pending = true;
		cpu->machine->attention = true;
	}
	expect_event(cpu, cpu->timer);
}

void sim_run_due_events(struct sim_machine *machine)
{
	if (machine->next_event > machine->clock.cycle)
		machine->clock.cycle = machine->next_event;
	machine->next_event = DRY_NEVER;
	for (struct sim_cpu *cpu = machine->cpus; cpu < machine->cpus + SIM_CPUS; cpu++) {
		if (cpu->next_event <= machine->clock.cycle)
			advance_cpu(cpu);
		else
			expect_event(cpu, cpu->next_event);
	}
}

void sim_wait(struct sim_machine *machine, uint64_t cycles)
{
	const uint64_t end = machine->clock.cycle + cycles;

	machine->attention = false;
	while (machine->next_event <= end) {
		sim_run_due_events(machine);
		if (machine->attention)
			return;
	}
	machine->clock.cycle = end;
}

void sim_set_core_ratio(struct sim_machine *machine, uint32_t ratio)
{
	const struct dry_clock before = machine->clock;

	dry_clock_set_ratio(&machine->clock, ratio);
	for (struct sim_cpu *cpu = machine->cpus; cpu < machine->cpus + SIM_CPUS; cpu++) {
		const struct dry_flow flow = { .kind = DRY_FLOW_FREQUENCY, .from = cpu->core.ip };

		/* Timers count TSC ticks. */
		if (cpu->timer != DRY_NEVER && cpu->timer > before.cycle)
			sim_set_timer(cpu,
				      dry_clock_cycle_at(&machine->clock,
							 dry_clock_tsc_at(&before, cpu->timer)));
		if (!cpu->asleep)
			sim_flow(cpu, &flow);
	}
}

const char *sim_vector_name(unsigned int vector)
{
	switch (vector) {
	case SIM_VECTOR_NMI:
		return "nmi";
	case SIM_VECTOR_PAGE_FAULT:
		return "page_fault";
	case SIM_VECTOR_ARC_PCT:
		return "arc_pct";
	case SIM_VECTOR_TIMER:
		return "timer";
	case SIM_VECTOR_IRQ_WORK:
		return "irq_work";
	case SIM_VECTOR_CALL_FUNCTION:
		return "call_function";
	case SIM_VECTOR_RESCHEDULE:
		return "reschedule";
	default:
		return "device";
	}
}
