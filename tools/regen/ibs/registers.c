// SPDX-License-Identifier: GPL-2.0-only
/* ibs/registers: which IBS MSRs exist, and what they hold. */
#include "tools/regen/ibs/hardware.h"

/* Sets of registers have a bit for each enum ibs_register. */
#define FETCH_REGISTERS BITS(FETCH_PHYSADDR, FETCH_CTL)
#define OP_REGISTERS BITS(DC_PHYSADDR, OP_CTL)
#define ENGINE_REGISTERS (FETCH_REGISTERS | OP_REGISTERS)

#define OFFSET_VALID BIT(8)

/* Legal everywhere, and different for each register, so that aliasing shows. */
static const uint64_t samples[REGISTER_COUNT] = {
	[FETCH_CTL] = FETCH_RAND_EN | 0x1234,
	[FETCH_LINADDR] = UINT64_C(0xffffffff81000010),
	[FETCH_PHYSADDR] = UINT64_C(0xfe40001010),
	[OP_CTL] = 0x4321,
	[OP_RIP] = UINT64_C(0x7fff12345678),
	[OP_DATA] = BIT(37) | BIT(35) | 0x02550011, /* a taken branch and its latencies */
	[OP_DATA2] = BIT(4) | 3,		    /* remote DRAM */
	[OP_DATA3] = BITS(39, 32) | BITS(18, 17) | BIT(7) | BIT(0), /* a load that missed */
	[DC_LINADDR] = UINT64_C(0xffff888000002020),
	[DC_PHYSADDR] = UINT64_C(0xfd40002020),
	[BR_TARGET] = UINT64_C(0x7fff87654321),
	[OP_DATA4] = 1,
};

static const uint64_t zeros[REGISTER_COUNT];

static const struct msr *const fetch_ctl = &ibs_msrs[FETCH_CTL];
static const struct msr *const op_ctl = &ibs_msrs[OP_CTL];

static void without_ibs(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	for (unsigned int reg = 0; reg < REGISTER_COUNT && !draft_ask(draft, CAP_IBS); reg++)
		step_access(draft, &ibs_msrs[reg], FAULTS);
}

static void write_samples(struct draft *draft, unsigned int registers)
{
	for_each_bit(reg, registers)
		step_write(draft, &ibs_msrs[reg], samples[reg], SUCCEEDS);
}

static void read_all(struct draft *draft, unsigned int registers, const uint64_t *values)
{
	for_each_bit(reg, registers)
		step_read(draft, &ibs_msrs[reg], values[reg]);
}

/* @registers exist together or not at all. */
static void existence(struct draft *draft, unsigned int registers)
{
	if (ibs_register_exists(draft, __builtin_ctz(registers))) {
		read_all(draft, registers, zeros);
		write_samples(draft, registers);
		read_all(draft, registers, samples);
		return;
	}
	for_each_bit(reg, registers)
		step_access(draft, &ibs_msrs[reg], FAULTS);
}

static void refill_latency(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	step_write_then_read(draft, &ibs_msrs[FETCH_EXTD_CTL], BITS(15, 0), 0);
}

/* The modelled firmware picks offset 1 on family 10h, the parts with erratum 420, and else 0. */
static void ibs_ctl(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t value = OFFSET_VALID | (draft_ask(draft, CAP_420) ? 1 : 0);
	const uint64_t writes[] = { 0, value, OFFSET_VALID | 2 };

	step_read(draft, &ibs_msrs[IBS_CTL], value);
	step_write_each(draft, &ibs_msrs[IBS_CTL], writes, G_N_ELEMENTS(writes), FAULTS);
	step_read(draft, &ibs_msrs[IBS_CTL], value);
	step_cpu(draft, 0);
	step_read(draft, &ibs_msrs[IBS_CTL], value);
}

static void hold(struct draft *draft, const struct msr *msr, uint64_t value, uint64_t compared)
{
	step_write(draft, msr, value, SUCCEEDS);
	step_read_fields(draft, msr, value, compared);
}

/* Each of @fields alone at its largest, then all of them, and then none. */
static void hold_each(struct draft *draft, enum ibs_register reg, uint64_t fields, uint64_t enable)
{
	const struct msr *msr = &ibs_msrs[reg];
	const uint64_t present = ibs_present_fields(draft, reg, fields);

	for (const struct field *field = msr->fields; field->name; field++)
		if (present & field->mask)
			hold(draft, msr, field->mask, present | enable);
	hold(draft, msr, present, present | enable);
	hold(draft, msr, 0, present | enable);
}

static void fetch_fields(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	hold_each(draft, FETCH_CTL, FETCH_MAX_CNT | FETCH_RAND_EN | FETCH_L3_MISS_ONLY, FETCH_EN);
}

static void op_fields(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	hold_each(draft, OP_CTL, ~(OP_EN | OP_VAL | OP_CUR_CNT), OP_EN);
}

static void op_val(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	hold(draft, op_ctl, OP_VAL, OP_VAL | OP_EN);
	hold(draft, op_ctl, 0, OP_VAL | OP_EN);
}

static void fetch_status(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t latency = bits_place(7, BITS(47, 32)), flags = BITS(52, 50) | BITS(56, 55);

	step_write(draft, fetch_ctl, FETCH_VAL | flags | latency | FETCH_MAX_CNT, SUCCEEDS);
	hold(draft, fetch_ctl, flags | latency | FETCH_MAX_CNT,
	     FETCH_VAL | FETCH_EN | FETCH_MAX_CNT);
}

/*
 * Fewer than 16 fetches lie between two steps, so Cnt stands still. A reset ends the case, since
 * no one write disables an engine safely everywhere (IBS-BUG-01).
 */
static void fetch_count(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t value = FETCH_EN | FETCH_MAX_CNT | bits_place(0xa5c3, FETCH_CNT);

	step_write_then_read(draft, fetch_ctl, value, value);
	step_reset(draft, "cold");
	step_read(draft, fetch_ctl, 0);
}

/*
 * En stays clear, as the steps' own ops would move a running count. Whether a missing bit faults
 * is unknown (IBS-REG-04); this takes it to be dropped.
 */
static void op_count_width(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t narrow = OP_MAX_CNT | bits_place(0xa5c3f, OP_CUR_CNT);
	const uint64_t wide = narrow | OP_MAX_CNT_EXT | OP_CUR_CNT_EXT;

	step_write_then_read(draft, op_ctl, narrow, narrow);
	step_write_then_read(draft, op_ctl, wide,
			     draft_ask(draft, CAP_COUNT_EXTENSION) ? wide : narrow);
}

static void sticky_data3(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t sticky = BIT(3) | BIT(6) | BIT(19);

	step_write_then_read(draft, &ibs_msrs[OP_DATA3], sticky, sticky);
	step_write_then_read(draft, &ibs_msrs[OP_DATA3], 0, 0);
}

/* Whether a missing bit faults is unknown (IBS-REG-04); this takes it to be dropped. */
static void second_control(struct draft *draft, unsigned int reg)
{
	const struct msr *msr = &ibs_msrs[reg];

	if (!ibs_register_exists(draft, reg)) {
		step_access(draft, msr, FAULTS);
		return;
	}
	step_read(draft, msr, 0);
	hold_each(draft, reg, UINT64_MAX, 0);
	step_write_then_read(draft, msr, UINT64_MAX, ibs_present_fields(draft, reg, UINT64_MAX));
	step_cpu(draft, 0);
	step_read(draft, msr, 0);
	step_cpu(draft, 1);
	step_reset(draft, "cold");
	step_read(draft, msr, 0);
}

static void data2_extension(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t flags = BITS(9, 8);

	step_write_then_read(draft, &ibs_msrs[OP_DATA2], flags,
			     draft_ask(draft, CAP_STREAMING_STORES) ? flags : 0);
}

static void reset(struct draft *draft, unsigned int registers)
{
	write_samples(draft, registers);
	step_reset(draft, "cold");
	read_all(draft, registers, zeros);
}

static void per_cpu(struct draft *draft, unsigned int registers)
{
	write_samples(draft, registers);
	step_cpu(draft, 0);
	read_all(draft, registers, zeros);
	step_cpu(draft, 1);
	read_all(draft, registers, samples);
}

const struct family ibs_register_families[] = {
	FAMILY("all-fault", "Every MSR faults without the IBS flag, whatever leaf 8000001BH says.",
	       "IBS-REG-04 IBS-ID-01", NEEDS_X86, without_ibs, 0),
	FAMILY("switched-off", "A part that lists IBS features but lacks the flag has no IBS MSRs.",
	       "IBS-ID-07 IBS-REG-04", BIT(CAP_FLAGS_VALID), without_ibs, 0, NO_VARIANTS),
	FAMILY("fetch", "The fetch MSRs come with the fetch engine, start at 0 and are writable.",
	       "IBS-REG-04 IBS-REG-01 IBS-REG-03 IBS-ID-02 IBS-ID-06", NEEDS_IBS, existence,
	       FETCH_REGISTERS, ONLY("no-flags", "switched-on", "no-fetch", "no-op")),
	FAMILY("op", "The op MSRs come with the op engine, start at 0 and are writable.",
	       "IBS-REG-04 IBS-REG-01 IBS-REG-03 IBS-ID-02 IBS-ID-06", NEEDS_IBS, existence,
	       OP_REGISTERS, ONLY("no-flags", "switched-on", "no-fetch", "no-op")),
	FAMILY("br-target", "The branch target MSR exists only with its feature bit.",
	       "IBS-REG-04 IBS-REG-02 IBS-ID-02", NEEDS_IBS, existence, BIT(BR_TARGET),
	       ONLY("no-branch-target")),
	FAMILY("fetch-extd-ctl", "The extended fetch MSR exists only with its feature bit.",
	       "IBS-REG-04 IBS-REG-02 IBS-ID-02", NEEDS_IBS, existence, BIT(FETCH_EXTD_CTL),
	       ONLY("no-fetch-extension")),
	FAMILY("op-data4", "DATA4 exists only with its feature bit.",
	       "IBS-REG-04 IBS-REG-02 IBS-ID-02", NEEDS_IBS, existence, BIT(OP_DATA4),
	       ONLY("data4")),
	FAMILY("fetch-ctl2",
	       "FETCH_CTL2 comes with any of its fields, and holds just those of the part.",
	       "IBS-CTL2-02 IBS-CTL2-01 IBS-REG-04", NEEDS_IBS, second_control, FETCH_CTL2,
	       CTL2_VARIANTS),
	FAMILY("op-ctl2", "OP_CTL2 comes with any of its fields, and holds just those of the part.",
	       "IBS-CTL2-03 IBS-CTL2-01 IBS-REG-04", NEEDS_IBS, second_control, OP_CTL2,
	       CTL2_VARIANTS),
	FAMILY("data2-flags", "DATA2 has StrmSt and RmtSocket only with their feature bit.",
	       "IBS-CTL2-05 IBS-CTL2-01", NEEDS_OP, data2_extension, 0, ONLY("streaming-stores")),
	FAMILY("refill-latency", "A write does not change the ITLB refill latency.",
	       "IBS-REG-03 IBS-FE-12", NEEDS_IBS | BIT(CAP_FETCH_EXTENSION), refill_latency, 0),
	FAMILY("ibs-ctl", "IBS_CTL holds a valid LVT offset, and any write of it faults.",
	       "IBS-REG-04 IBS-REG-03 IBS-INT-01", NEEDS_IBS, ibs_ctl, 0),
	FAMILY("fetch-fields", "Each setting of the fetch engine holds its value.",
	       "IBS-FE-01 IBS-FE-02 IBS-ID-03", NEEDS_FETCH, fetch_fields, 0, NO_VARIANTS),
	FAMILY("fetch-status",
	       "Status bits can be written back, and a write without Val clears it.", "IBS-FE-08",
	       NEEDS_FETCH, fetch_status, 0),
	FAMILY("fetch-count", "Setting En loads Cnt, and a reset stops the engine.",
	       "IBS-FE-03 IBS-FE-05", NEEDS_FETCH, fetch_count, 0),
	FAMILY("op-fields", "Each setting of the op engine holds its value.",
	       "IBS-OP-01 IBS-OP-15 IBS-ID-03 IBS-ID-04", NEEDS_OP, op_fields, 0, NO_VARIANTS),
	FAMILY("op-val", "Software can set and clear Val in a disabled op engine.", "IBS-OP-10",
	       NEEDS_OP, op_val, 0),
	FAMILY("op-width", "MaxCnt and CurCnt have 27 bits with the extension, and else 20.",
	       "IBS-OP-02 IBS-OP-01", NEEDS_OP | BIT(CAP_OP_COUNT_RW), op_count_width, 0),
	FAMILY("sticky-data3", "Software can clear the DATA3 bits that erratum 718 leaves set.",
	       "IBS-BUG-03", NEEDS_OP | BIT(CAP_718), sticky_data3, 0),
	FAMILY("reset", "A reset clears the MSRs of both engines.", "IBS-REG-04", NEEDS_BOTH, reset,
	       ENGINE_REGISTERS),
	FAMILY("per-cpu", "Each CPU has its own registers, and each register its own value.",
	       "IBS-REG-04 IBS-REG-01", NEEDS_BOTH, per_cpu, ENGINE_REGISTERS),
	{ 0 },
};
