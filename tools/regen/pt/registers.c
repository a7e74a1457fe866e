// SPDX-License-Identifier: GPL-2.0-only
/* pt/registers: what the RTIT MSRs hold after writes and resets. */
#include "tools/regen/pt/hardware.h"

/* A subject here has a bit for each enum rtit_register. */
#define BASIC_REGISTERS BITS(RTIT_MASK_PTRS, RTIT_CTL)
#define ADDRESS_REGISTERS BITS(RTIT_COUNT - 1, RTIT_ADDR0_A)

static const struct msr *const ctl = &rtit[RTIT_CTL];

static uint64_t reset_value(unsigned int reg)
{
	return reg == RTIT_MASK_PTRS ? LOWER_MASK : 0;
}

/* Legal everywhere, and different for each register, so that aliasing shows. */
static uint64_t sample_value(unsigned int reg)
{
	switch (reg) {
	case RTIT_CTL:
		return CTL(USER) | CTL(TSC_EN) | CTL(BRANCH_EN);
	case RTIT_STATUS:
		return STATUS(STOPPED);
	case RTIT_MASK_PTRS:
		return BIT(40) | BITS(11, 0);
	default:
		return REGION_ADDRESS + reg * BIT(12);
	}
}

static void write_samples(struct draft *draft, unsigned int registers)
{
	for_each_bit(reg, registers)
		if (register_exists(draft, reg))
			step_write(draft, &rtit[reg], sample_value(reg), SUCCEEDS);
}

static void read_all(struct draft *draft, unsigned int registers, uint64_t (*value)(unsigned int))
{
	for_each_bit(reg, registers)
		if (register_exists(draft, reg))
			step_read(draft, &rtit[reg], value(reg));
}

static void resets(struct draft *draft, unsigned int registers)
{
	bool survives;

	if (!register_exists(draft, __builtin_ctz(registers)))
		return;
	survives = draft_ask(draft, CAP_IP_FILTER);
	read_all(draft, registers, reset_value);
	write_samples(draft, registers);
	step_reset(draft, "warm");
	read_all(draft, registers, survives ? sample_value : reset_value);
	if (!survives)
		write_samples(draft, registers);
	step_reset(draft, "cold");
	read_all(draft, registers, reset_value);
}

static void reset_while_tracing(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);

	step_write(draft, ctl, on, SUCCEEDS);
	step_reset(draft, "warm");
	step_read(draft, ctl, draft_ask(draft, CAP_IP_FILTER) ? on & ~CTL(TRACE_EN) : 0);
}

static void per_cpu(struct draft *draft, unsigned int registers)
{
	write_samples(draft, registers);
	step_cpu(draft, 0);
	read_all(draft, registers, reset_value);
	step_cpu(draft, 1);
	read_all(draft, registers, sample_value);
}

static void status_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t dropped = STATUS(FILTER_EN) | STATUS(CONTEXT_EN) | STATUS(TRIGGER_EN);

	step_write_then_read(draft, &rtit[RTIT_STATUS], dropped, 0);
	step_write_then_read(draft, &rtit[RTIT_STATUS], dropped | STATUS(ERROR), STATUS(ERROR));
	step_write_then_read(draft, &rtit[RTIT_STATUS], STATUS(STOPPED), STATUS(STOPPED));
	step_write_then_read(draft, &rtit[RTIT_STATUS], 0, 0);
}

static void status_while_off(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t flags = STATUS(ERROR) | STATUS(STOPPED);

	step_write(draft, &rtit[RTIT_STATUS], flags, SUCCEEDS);
	write_samples(draft, BASIC_REGISTERS & ~BIT(RTIT_STATUS));
	step_write(draft, ctl, CTL(OS) | CTL(TOPA) | CTL(BRANCH_EN), SUCCEEDS);
	step_read(draft, &rtit[RTIT_STATUS], flags);
}

static void mask_ptrs_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	static const uint64_t values[] = { UINT64_MAX, 0, 0x2a, BITS(31, 7), BITS(63, 32) };

	step_write_bits(draft, &rtit[RTIT_MASK_PTRS], 0, UINT64_MAX, SUCCEEDS);
	for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
		step_write_then_read(draft, &rtit[RTIT_MASK_PTRS], values[i],
				     values[i] | LOWER_MASK);
}

static void vmxon(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);
	const uint64_t after = draft_ask(draft, CAP_IN_VMX) ? on : on & ~CTL(TRACE_EN);

	step_write(draft, ctl, on, SUCCEEDS);
	draft_step(draft, "vmx", cJSON_CreateString("on"));
	step_read(draft, ctl, after);
	draft_step(draft, "vmx", cJSON_CreateString("off"));
	step_read(draft, ctl, after);
	step_write(draft, ctl, 0, SUCCEEDS);
}

const struct family pt_register_families[] = {
	FAMILY("reset-basic", "Reset clears the basic MSRs, unless warm with IP filtering.",
	       "PT-REG-09", NEEDS_TOPA, resets, BASIC_REGISTERS),
	FAMILY("reset-cr3-match", "Reset clears CR3_MATCH, unless warm with IP filtering.",
	       "PT-REG-09", NEEDS_CR3_FILTER, resets, BIT(RTIT_CR3_MATCH)),
	FAMILY("reset-addr", "Only a cold reset clears the address ranges.", "PT-REG-09",
	       NEEDS_IP_FILTER, resets, ADDRESS_REGISTERS, ONLY("4-ranges")),
	FAMILY("reset-while-tracing", "A warm reset always clears TraceEn.", "PT-REG-09",
	       NEEDS_TOPA, reset_while_tracing, 0),
	FAMILY("per-cpu", "Each CPU has its own registers, and each register its own value.",
	       "PT-REG-01", NEEDS_TOPA, per_cpu,
	       BASIC_REGISTERS | BIT(RTIT_CR3_MATCH) | ADDRESS_REGISTERS, NO_VARIANTS),
	FAMILY("status-bits", "STATUS drops writes to the enables, and keeps Error and Stopped.",
	       "PT-REG-04", NEEDS_PT, status_bits, 0),
	FAMILY("status-while-off", "With TraceEn clear, writes of other MSRs leave STATUS alone.",
	       "PT-REG-05", NEEDS_TOPA, status_while_off, 0, NO_VARIANTS),
	FAMILY("mask-ptrs-bits", "MASK_PTRS takes any value, and its low seven bits stay set.",
	       "PT-REG-07", NEEDS_TOPA, mask_ptrs_bits, 0),
	FAMILY("vmxon", "VMXON clears TraceEn unless the part can trace in VMX operation.",
	       "PT-VMX-01", NEEDS_TOPA, vmxon, 0),
	{ 0 },
};
