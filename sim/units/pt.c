// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(pt)
ADAPT_PEEK(pt)
ADAPT_TIME(pt)

/* PT-TOPA-07: the handler of any NMI may find the bit, before the PMI itself has arrived. */
static void show_cause(void *context)
{
	const struct sim_socket *socket = context;

	socket->cpu->counters.global_status |= DRY_GLOBAL_TRACE_TOPA_PMI;
}

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	port->cause = show_cause;
	dry_pt_init(&cpu->pt, cpu->identity, &cpu->core, port, seed);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	dry_pt_reset(&cpu->pt, warm);
}

static void follow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	dry_pt_flow(&cpu->pt, flow);
}

static bool is_tracing(const struct sim_cpu *cpu)
{
	return dry_pt_peek(&cpu->pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN;
}

static bool branch(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	return dry_pt_branch(&cpu->pt, flow);
}

const struct sim_unit sim_unit_pt = {
	.registers = dry_pt_registers,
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
