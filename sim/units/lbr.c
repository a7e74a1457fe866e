// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(lbr)
ADAPT_COUNTING(lbr)

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	dry_lbr_init(&cpu->lbr, cpu->identity, &cpu->core, &cpu->counters, port, seed);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_lbr_reset(&cpu->lbr);
}

static void follow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	dry_lbr_flow(&cpu->lbr, flow);
	/* The branch that fills BRS's entries releases the interrupt. */
	if (cpu->lbr.caps.kind == DRY_LBR_BRS)
		sim_unit_changed(cpu, SIM_COUNTERS);
}

const struct sim_unit sim_unit_lbr = {
	.registers = dry_lbr_registers,
	.affects = 1U << SIM_COUNTERS,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.flow = follow,
	ADAPTED_COUNTING,
};
