// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(lvt)

static void run_firmware(struct sim_cpu *cpu)
{
	const struct sim_ibs_firmware *firmware = &cpu->machine->setup.ibs_firmware;

	if (cpu->number < firmware->first_cpu)
		return;
	for (unsigned int offset = 0; offset < DRY_LVT_EXTENDED_COUNT; offset++)
		if (firmware->taken_lvts & DRY_BIT(offset))
			dry_lvt_write(&cpu->lvt, DRY_X2APIC_EXT_LVT(offset),
				      dry_set_bits(0, DRY_LVT_DELIVERY_MODE, DRY_LVT_DELIVER_SMI));
}

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	(void)seed;
	dry_lvt_init(&cpu->lvt, cpu->identity, port);
	run_firmware(cpu);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_lvt_init(&cpu->lvt, cpu->identity, cpu->lvt.port);
	run_firmware(cpu);
}

const struct sim_unit sim_unit_apic = {
	.registers = dry_lvt_registers,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
};
