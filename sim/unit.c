// SPDX-License-Identifier: GPL-2.0-only
#include "sim/unit.h"

#include <string.h>

#include "sim/machine.h"

const struct sim_unit *const sim_units[SIM_UNITS] = {
	[SIM_PT] = &sim_unit_pt,   [SIM_BTS] = &sim_unit_bts,		[SIM_IBS] = &sim_unit_ibs,
	[SIM_ARC] = &sim_unit_arc, [SIM_COUNTERS] = &sim_unit_counters, [SIM_APIC] = &sim_unit_apic,
	[SIM_LBR] = &sim_unit_lbr, [SIM_PEBS] = &sim_unit_pebs,
};

static void emit(const struct sim_socket *socket, struct sim_event event)
{
	event.cpu = socket->cpu;
	event.unit = socket->unit;
	sim_emit(&event);
}

static bool port_read(void *context, uint64_t address, void *data, size_t size)
{
	const struct sim_socket *socket = context;
	const void *ram = sim_memory_at(&socket->cpu->machine->memory, address, size);

	if (ram)
		memcpy(data, ram, size);
	return ram;
}

static bool port_write(void *context, uint64_t address, const void *data, size_t size)
{
	const struct sim_socket *socket = context;
	void *ram = sim_memory_at(&socket->cpu->machine->memory, address, size);

	emit(socket, (struct sim_event){ SIM_OUTPUT, .output = { address, data, size } });
	if (ram)
		memcpy(ram, data, size);
	return ram;
}

static void port_interrupt(void *context)
{
	const struct sim_socket *socket = context;
	const bool delivered = sim_units[socket->unit]->interrupt(socket->cpu);

	socket->cpu->machine->attention |= delivered;
	emit(socket, (struct sim_event){ SIM_PMI, .masked = !delivered });
}

static void port_violation(void *context, const struct dry_violation *violation)
{
	const struct sim_socket *socket = context;

	if (violation->kind == DRY_VIOLATION_FAULT)
		socket->cpu->fault = *violation;
	else
		emit(socket, (struct sim_event){ SIM_VIOLATION, .violation = violation });
}

static void port_mark(void *context, enum dry_trace_mark mark, uint64_t position)
{
	emit(context, (struct sim_event){ SIM_MARK, .mark = { mark, position } });
}

void sim_socket_init(struct sim_socket *socket, struct sim_cpu *cpu, enum sim_unit_id unit)
{
	*socket = (struct sim_socket){
		.port = { .context = socket,
			  .read = port_read,
			  .write = port_write,
			  .interrupt = port_interrupt,
			  .violation = port_violation,
			  .mark = port_mark },
		.cpu = cpu,
		.unit = unit,
	};
}

uint8_t *sim_socket_translate(const struct sim_socket *socket, uint64_t linear, size_t size)
{
	return sim_memory_at_linear(&socket->cpu->machine->memory, linear, size,
				    socket->cpu->core.cpl);
}

bool sim_socket_read_linear(void *socket, uint64_t linear, void *data, size_t size)
{
	const uint8_t *ram = sim_socket_translate(socket, linear, size);

	if (ram)
		memcpy(data, ram, size);
	return ram;
}

bool sim_signal_pmi(struct sim_cpu *cpu)
{
	const bool delivered = dry_lvt_signal_pmi(&cpu->lvt);

	cpu->nmi_pending |= delivered;
	return delivered;
}
