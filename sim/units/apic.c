// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(lvt)

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	(void)seed;
	dry_lvt_init(&cpu->lvt, cpu->identity, port);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_lvt_init(&cpu->lvt, cpu->identity, cpu->lvt.port);
}

const struct sim_unit sim_unit_apic = {
	.registers = dry_lvt_registers,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
};
