// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "sim/units/adapt.h"

ADAPT_ACCESS(bts)
ADAPT_PEEK(bts)
ADAPT_TIME(bts)

/* Records are output. The index is only the block's own bookkeeping. */
static bool write_linear(void *context, uint64_t linear, const void *data, size_t size)
{
	const struct sim_socket *socket = context;
	const struct sim_memory *memory = &socket->cpu->machine->memory;
	uint8_t *ram = sim_socket_translate(socket, linear, size);

	if (!ram)
		return false;
	if (size != sizeof(uint64_t))
		sim_emit(&(struct sim_event){
			SIM_OUTPUT, socket->cpu, SIM_BTS,
			.output = { memory->base + (ram - memory->bytes), data, size } });
	memcpy(ram, data, size);
	return true;
}

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	port->read = sim_socket_read_linear;
	port->write = write_linear;
	dry_bts_init(&cpu->bts, cpu->identity, &cpu->core, port, seed);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_bts_reset(&cpu->bts);
}

static void follow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	dry_bts_flow(&cpu->bts, flow, dry_pt_peek(&cpu->pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN);
}

static bool is_tracing(const struct sim_cpu *cpu)
{
	return dry_bts_is_enabled(&cpu->bts);
}

static bool branch(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	follow(cpu, flow);
	return dry_bts_interrupt_is_coming(&cpu->bts);
}

const struct sim_unit sim_unit_bts = {
	.registers = dry_bts_registers,
	.affects = 1U << SIM_LBR,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.peek = unit_peek,
	.flow = follow,
	.is_tracing = is_tracing,
	.branch = branch,
	ADAPTED_TIME,
	.interrupt = sim_signal_pmi,
};
