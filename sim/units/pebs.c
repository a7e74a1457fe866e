// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "sim/registers.h"
#include "sim/units/adapt.h"

ADAPT_ACCESS(pebs)

static bool store(void *ram, const void *data, size_t size)
{
	if (ram)
		memcpy(ram, data, size);
	return ram;
}

/* Records are no trace, so neither of these tells of them as output. */
static bool write_linear(void *socket, uint64_t linear, const void *data, size_t size)
{
	return store(sim_socket_translate(socket, linear, size), data, size);
}

static bool write_physical(void *context, uint64_t address, const void *data, size_t size)
{
	const struct sim_socket *socket = context;

	return store(sim_memory_at(&socket->cpu->machine->memory, address, size), data, size);
}

static void give_registers(void *socket, const struct dry_instruction *instruction,
			   struct dry_registers *registers)
{
	(void)socket;
	sim_registers_after(instruction, registers);
}

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	(void)seed;
	dry_pebs_init(&cpu->pebs, cpu->identity, &cpu->lbr, &cpu->pt, port);
	port->read = sim_socket_read_linear;
	port->write = cpu->pebs.caps.architectural ? write_physical : write_linear;
	port->registers = give_registers;
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_pebs_reset(&cpu->pebs);
}

static bool is_counting(const struct sim_cpu *cpu)
{
	return cpu->counters.precise && dry_counters_is_counting(&cpu->counters);
}

static void retire(struct sim_cpu *cpu, const struct dry_instruction *instruction)
{
	if (!dry_pebs_is_armed(&cpu->pebs))
		return;
	dry_pebs_retire(&cpu->pebs, instruction);
	sim_unit_changed(cpu, SIM_COUNTERS);
	sim_unit_changed(cpu, SIM_PT);
}

/* The counters allow no lap in which a record is due. */
static uint64_t headroom(const struct sim_cpu *cpu, const struct dry_lap *lap)
{
	(void)cpu;
	(void)lap;
	return UINT64_MAX;
}

const struct sim_unit sim_unit_pebs = {
	.registers = dry_pebs_registers,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.is_counting = is_counting,
	.retire = retire,
	.headroom = headroom,
};
