// SPDX-License-Identifier: GPL-2.0-only
#include "sim/units/adapt.h"

ADAPT_ACCESS(ibs)
ADAPT_PEEK(ibs)
ADAPT_COUNTING(ibs)
ADAPT_LAPS(ibs)
ADAPT_TIME(ibs)

static bool is_family_10h(const struct sim_cpu *cpu)
{
	uint32_t signature[4];

	dry_cpuid(cpu->identity, 1, 0, signature);
	return (signature[DRY_EAX] & 0x0ff00f00) == 0x00100f00;
}

/* Firmware picks the LVT entry (IBS-REG-04). On family 10h the first belongs to machine checks. */
static void run_firmware(struct sim_cpu *cpu)
{
	const struct sim_setup *setup = &cpu->machine->setup;
	const uint64_t usual =
		setup->ibs_lvt_unset ? 0 : DRY_IBS_CTL_LVT_OFFSET_VALID | is_family_10h(cpu);

	dry_ibs_set_control(&cpu->ibs,
			    setup->ibs_firmware.control ? setup->ibs_firmware.control : usual);
}

static void init(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed)
{
	dry_ibs_init(&cpu->ibs, cpu->identity, &cpu->core, port, seed);
	if (cpu->machine->setup.varied_data)
		dry_ibs_fill_absent_fields(&cpu->ibs);
	run_firmware(cpu);
}

static void reset(struct sim_cpu *cpu, bool warm)
{
	(void)warm;
	dry_ibs_reset(&cpu->ibs);
	run_firmware(cpu);
	if (cpu->machine->setup.ibs_firmware.forgets_offset)
		dry_ibs_set_control(&cpu->ibs, 0);
}

/* IBS-INT-01, IBS-INT-02. */
static bool interrupt(struct sim_cpu *cpu)
{
	const uint64_t control = dry_ibs_peek(&cpu->ibs, DRY_IBS_CTL);
	const bool delivered = control & DRY_IBS_CTL_LVT_OFFSET_VALID &&
			       dry_lvt_signal_extended(&cpu->lvt, control & DRY_IBS_CTL_LVT_OFFSET);

	cpu->nmi_pending |= delivered;
	return delivered;
}

const struct sim_unit sim_unit_ibs = {
	.registers = dry_ibs_registers,
	.init = init,
	.reset = reset,
	ADAPTED_ACCESS,
	.peek = unit_peek,
	ADAPTED_COUNTING,
	ADAPTED_LAPS,
	ADAPTED_TIME,
	.interrupt = interrupt,
};
