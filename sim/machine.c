// SPDX-License-Identifier: GPL-2.0-only
#include "sim/machine.h"

#include <string.h>

#include "models/capability.h"
#include "models/random.h"

#define KERNEL_CR3 0x1000
/* For a profile whose PLATFORM_INFO gives none. */
#define DEFAULT_RATIO 30

void sim_emit(const struct sim_event *event)
{
	const struct sim_setup *setup = &event->cpu->machine->setup;

	setup->observe(setup->observer, event);
}

static bool port_read(void *context, uint64_t address, void *data, size_t size)
{
	const struct sim_cpu *cpu = context;
	const void *ram = sim_memory_at(&cpu->machine->memory, address, size);

	if (ram)
		memcpy(data, ram, size);
	return ram;
}

static bool port_write(void *context, uint64_t address, const void *data, size_t size)
{
	const struct sim_cpu *cpu = context;
	void *ram = sim_memory_at(&cpu->machine->memory, address, size);

	sim_emit(&(struct sim_event){ SIM_OUTPUT, cpu, .output = { address, data, size } });
	if (ram)
		memcpy(ram, data, size);
	return ram;
}

/* PT-TOPA-07. */
static void port_interrupt(void *context)
{
	struct sim_cpu *cpu = context;
	const bool delivered = dry_lvt_signal_pmi(&cpu->lvt);

	cpu->counters.global_status |= DRY_GLOBAL_TRACE_TOPA_PMI;
	cpu->nmi_pending |= delivered;
	cpu->machine->attention |= delivered;
	sim_emit(&(struct sim_event){ SIM_PMI, cpu, .masked = !delivered });
}

static void port_violation(void *context, const struct dry_violation *violation)
{
	struct sim_cpu *cpu = context;

	if (violation->kind == DRY_VIOLATION_FAULT)
		cpu->fault = *violation;
	else
		sim_emit(&(struct sim_event){ SIM_VIOLATION, cpu, .violation = violation });
}

static void port_mark(void *context, enum dry_trace_mark mark, uint64_t position)
{
	sim_emit(&(struct sim_event){ SIM_MARK, context, .mark = { mark, position } });
}

static void init_cpu(struct sim_machine *machine, unsigned int number)
{
	struct sim_cpu *cpu = &machine->cpus[number];

	cpu->machine = machine;
	cpu->number = number;
	cpu->identity = machine->setup.core_types[number >= SIM_CPUS / 2];
	cpu->timer = DRY_NEVER;
	cpu->port = (struct dry_port){
		cpu, port_read, port_write, port_interrupt, port_violation, port_mark,
	};
	sim_thread_init(&cpu->idle, &machine->program, SIM_KERNEL_BASE,
			dry_random(&machine->random));
	cpu->task = &cpu->idle;
	cpu->core = (struct dry_core){
		.clock = &machine->clock,
		.ip = sim_thread_ip(cpu->task),
		.cr3 = KERNEL_CR3,
		.interrupts_enabled = true,
	};
	dry_pt_init(&cpu->pt, cpu->identity, &cpu->core, &cpu->port, dry_random(&machine->random));
	dry_lvt_init(&cpu->lvt, &cpu->port);
	dry_counters_init(&cpu->counters, &cpu->port);
}

bool sim_machine_init(struct sim_machine *machine, const struct sim_setup *setup)
{
	const struct dry_identity *identity = setup->core_types[0];
	const uint64_t top = DRY_BIT(dry_capability_get(identity, DRY_CAP_PHYSICAL_BITS) % 64);
	const uint32_t ratio = dry_capability_get(identity, DRY_CAP_BASE_RATIO);

	memset(machine, 0, sizeof(*machine));
	machine->setup = *setup;
	machine->random = setup->seed;
	machine->next_event = DRY_NEVER;
	machine->clock.tsc_ratio = ratio ? ratio : DEFAULT_RATIO;
	machine->clock.core_ratio = machine->clock.tsc_ratio;
	sim_program_generate(&machine->program, dry_random(&machine->random));
	for (unsigned int number = 0; number < SIM_CPUS; number++)
		init_cpu(machine, number);
	/* At the very top all upper address bits are set, so that losing any one misses RAM. */
	return sim_memory_init(&machine->memory,
			       setup->high_memory ? top - SIM_RAM_SIZE : SIM_LOW_RAM);
}

void sim_cpu_reset(struct sim_cpu *cpu, bool warm)
{
	cpu->core.vmx = DRY_VMX_OFF;
	cpu->core.vmcs = 0;
	dry_pt_reset(&cpu->pt, warm);
	dry_lvt_init(&cpu->lvt, &cpu->port);
	dry_counters_init(&cpu->counters, &cpu->port);
}

void sim_set_timer(struct sim_cpu *cpu, uint64_t cycle)
{
	cpu->timer = cycle;
	if (cycle < cpu->machine->next_event)
		cpu->machine->next_event = cycle;
}

static void run_due_events(struct sim_machine *machine)
{
	if (machine->next_event > machine->clock.cycle)
		machine->clock.cycle = machine->next_event;
	machine->next_event = DRY_NEVER;
	for (struct sim_cpu *cpu = machine->cpus; cpu < machine->cpus + SIM_CPUS; cpu++) {
		if (dry_pt_next_event(&cpu->pt) <= machine->clock.cycle)
			dry_pt_advance(&cpu->pt);
		if (cpu->timer <= machine->clock.cycle) {
			cpu->timer = DRY_NEVER;
			cpu->timer_pending = true;
			machine->attention = true;
		}
		sim_set_timer(cpu, cpu->timer);
		sim_cpu_changed(cpu);
	}
}

void sim_pass_time(struct sim_machine *machine, uint64_t cycles)
{
	const uint64_t end = machine->clock.cycle + cycles;

	while (machine->next_event <= end)
		run_due_events(machine);
	machine->clock.cycle = end;
}

void sim_wait(struct sim_machine *machine, uint64_t cycles)
{
	const uint64_t end = machine->clock.cycle + cycles;

	machine->attention = false;
	while (machine->next_event <= end) {
		run_due_events(machine);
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
			sim_set_timer(cpu, dry_clock_cycle_at(&machine->clock,
							      dry_clock_tsc_at(&before, cpu->timer)));
		if (!cpu->asleep)
			dry_pt_flow(&cpu->pt, &flow);
		sim_cpu_changed(cpu);
	}
}
