// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(lbr)

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	dry_lbr_init(&cpu->lbr, cpu->identity, &cpu->core, &cpu->counters, port, seed);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	if (warm)
		dry_lbr_warm_reset(&cpu->lbr);
	else
		dry_lbr_reset(&cpu->lbr);
}

/* The branch that fills BRS's entries releases the interrupt, even of a counter that is stopped. */
static void notice_release(struct sim_cpu *cpu)
{
	if (cpu->lbr.caps.kind == DRY_LBR_BRS)
		sim_unit_changed(cpu, SIM_COUNTERS);
}

static void follow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	dry_lbr_flow(&cpu->lbr, flow);
	notice_release(cpu);
}

static bool is_counting(const struct sim_cpu *cpu)
{
	return dry_lbr_is_counting(&cpu->lbr);
}

static void retire(struct sim_cpu *cpu, const struct dry_instruction *instruction)
{
	dry_lbr_retire(&cpu->lbr, instruction);
	notice_release(cpu);
}

const struct sim_unit sim_unit_lbr = {
	.registers = dry_lbr_registers,
	.affects = 1U << SIM_COUNTERS,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.flow = follow,
	.is_counting = is_counting,
	.retire = retire,
};
