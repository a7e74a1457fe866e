// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(counters)
ADAPT_COUNTING(counters)
ADAPT_LAPS(counters)
ADAPT_TIME(counters)

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	dry_counters_init(&cpu->counters, cpu->identity, &cpu->core, port, seed);
	dry_counters_connect(&cpu->counters, &cpu->bts);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_counters_reset(&cpu->counters);
}

static void follow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	dry_counters_flow(&cpu->counters, flow);
}

const struct sim_unit sim_unit_counters = {
	.registers = dry_counters_registers,
	.affects = 1U << SIM_PEBS,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.flow = follow,
	ADAPTED_COUNTING,
	ADAPTED_LAPS,
	ADAPTED_TIME,
	.interrupt = sim_signal_pmi,
};
