// SPDX-License-Identifier: GPL-2.0-only
/*
 * arc/registers: which auxiliary registers exist, and what they hold. Nothing is counted here,
 * since the rules give no condition's number but that of the one that never counts (ARC-CC-03).
 */
#include "tools/regen/arc/arc.h"
#include "tools/regen/msr.h"

enum aux_register {
	PCT_BUILD,
	CC_BUILD,
	CC_INDEX,
	CC_NAME0,
	CC_NAME1,
	INDEX,
	CONTROL,
	COUNTL,
	COUNTH,
	CONFIG,
	SNAPL,
	SNAPH,
	INT_CNTL,
	INT_CNTH,
	INT_CTRL,
	INT_ACT,
	REGISTER_COUNT
};

/* Sets of registers have a bit for each enum aux_register. */
#define CC_REGISTERS BITS(CC_NAME1, CC_INDEX)
#define PCT_REGISTERS BITS(SNAPH, INDEX)
#define INT_REGISTERS BITS(INT_ACT, INT_CNTL)
#define COUNT (BIT(COUNTL) | BIT(COUNTH))
#define LIMIT (BIT(INT_CNTL) | BIT(INT_CNTH))

/* ARC-CNT-01, ARC-CNT-03, ARC-CNT-06. */
#define CONDITION BITS(6, 0)
#define USER BIT(18)
#define KERNEL BIT(19)
#define ENABLE BIT(0)
#define CLEAR BIT(16)
#define SNAPSHOT BIT(17)

static const struct field pct_build_fields[] = {
	{ "Version", .mask = BUILD_VERSION },
	{ "Size", .mask = BUILD_SIZE },
	{ "Interrupt", .mask = BUILD_INTERRUPT },
	{ "Counters", .mask = BUILD_COUNTERS },
	{ 0 },
};

static const struct field cc_build_fields[] = {
	{ "Version", .mask = BUILD_VERSION },
	{ "Conditions", .mask = BUILD_CONDITIONS },
	{ 0 },
};

static const struct field config_fields[] = {
	{ "Condition", .mask = CONDITION },
	{ "User", .mask = USER },
	{ "Kernel", .mask = KERNEL },
	{ 0 },
};

static const struct field control_fields[] = {
	{ "Enable", .mask = ENABLE },
	{ "Clear", .mask = CLEAR },
	{ "Snapshot", .mask = SNAPSHOT },
	{ 0 },
};

static const struct msr aux[REGISTER_COUNT] = {
	[PCT_BUILD] = { "PCT_BUILD", pct_build_fields, true },
	[CC_BUILD] = { "CC_BUILD", cc_build_fields, true },
	[CC_INDEX] = { "CC_INDEX", NULL, true },
	[CC_NAME0] = { "CC_NAME0", NULL, true },
	[CC_NAME1] = { "CC_NAME1", NULL, true },
	[INDEX] = { "PCT_INDEX", NULL, true },
	[CONTROL] = { "PCT_CONTROL", control_fields, true },
	[COUNTL] = { "PCT_COUNTL", NULL, true },
	[COUNTH] = { "PCT_COUNTH", NULL, true },
	[CONFIG] = { "PCT_CONFIG", config_fields, true },
	[SNAPL] = { "PCT_SNAPL", NULL, true },
	[SNAPH] = { "PCT_SNAPH", NULL, true },
	[INT_CNTL] = { "PCT_INT_CNTL", NULL, true },
	[INT_CNTH] = { "PCT_INT_CNTH", NULL, true },
	[INT_CTRL] = { "PCT_INT_CTRL", NULL, true },
	[INT_ACT] = { "PCT_INT_ACT", NULL, true },
};

enum {
	HS38,
	HS4X,
	EM
};

/* ARC-BCR-04 to ARC-BCR-06. The number of conditions tells them apart. */
static const struct build {
	uint32_t pct, cc;
} builds[] = {
	[HS38] = { 0x00080103, 0x00710002 },
	[HS4X] = { 0x00080503, 0x007b0002 },
	[EM] = { 0x08080102, 0x006f0004 },
};

static void store(struct draft *draft, enum aux_register reg, uint64_t value)
{
	step_write(draft, &aux[reg], value, SUCCEEDS);
}

static void expect(struct draft *draft, enum aux_register reg, uint64_t value)
{
	step_read(draft, &aux[reg], value);
}

static void hold(struct draft *draft, enum aux_register reg, uint64_t value)
{
	step_write_then_read(draft, &aux[reg], value, value);
}

/* ARC-BCR-03. */
static unsigned int counters(struct draft *draft)
{
	return CLAMP(draft_ask(draft, CAP_COUNTERS), 1, 32);
}

static uint64_t high_bits(struct draft *draft)
{
	const unsigned int size = draft_ask(draft, CAP_SIZE);

	return BIT(16 * MIN(size, 2)) - 1;
}

static void known_build(struct draft *draft, unsigned int index)
{
	const struct build *build = &builds[index];

	if (draft_ask(draft, CAP_CONDITIONS) != bits_get(build->cc, BUILD_CONDITIONS))
		return;
	expect(draft, PCT_BUILD, build->pct);
	expect(draft, CC_BUILD, build->cc);
}

/* The fields of a build register are capabilities, in the order of enum arc_capability. */
static void build_fields(struct draft *draft, unsigned int reg)
{
	unsigned int capability = reg == PCT_BUILD ? CAP_VERSION : CAP_CC_VERSION;
	uint64_t value = 0;

	for (const struct field *field = aux[reg].fields; field->name; field++)
		value |= bits_place(draft_ask(draft, capability++), field->mask);
	step_read_fields(draft, &aux[reg], value, UINT32_MAX);
}

static void expect_zeros(struct draft *draft, unsigned int registers)
{
	for_each_bit(reg, registers)
		expect(draft, reg, 0);
}

static void expect_absent(struct draft *draft, unsigned int registers)
{
	for_each_bit(reg, registers)
		step_access(draft, &aux[reg], FAULTS);
}

static void no_counters(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (draft_ask(draft, CAP_VERSION))
		return;
	expect(draft, PCT_BUILD, 0);
	expect_absent(draft, PCT_REGISTERS | INT_REGISTERS);
}

static void no_conditions(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (draft_ask(draft, CAP_CC_VERSION))
		return;
	expect(draft, CC_BUILD, 0);
	expect_absent(draft, CC_REGISTERS);
}

static void interrupt_registers(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (draft_ask(draft, CAP_INTERRUPT) && draft_ask(draft, CAP_V2))
		expect_zeros(draft, INT_REGISTERS);
	else
		expect_absent(draft, INT_REGISTERS);
}

static void names(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t ends[] = { 0, draft_ask(draft, CAP_CONDITIONS) - 1 };

	for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
		store(draft, CC_INDEX, ends[i]);
		step_try_read(draft, &aux[CC_NAME0], SUCCEEDS);
		step_try_read(draft, &aux[CC_NAME1], SUCCEEDS);
	}
}

/* Different for each counter and register, so that aliasing shows. */
static uint64_t sample(struct draft *draft, enum aux_register reg, unsigned int counter)
{
	const uint64_t value = (reg << 8) + counter + 1;

	if (reg == CONFIG)
		return counter + 1;
	return reg == COUNTH || reg == INT_CNTH ? value & high_bits(draft) : BIT(31) | value;
}

static void fill_banks(struct draft *draft, unsigned int registers)
{
	for (unsigned int counter = 0; counter < counters(draft); counter++) {
		store(draft, INDEX, counter);
		for_each_bit(reg, registers)
			store(draft, reg, sample(draft, reg, counter));
	}
}

static void banking(struct draft *draft, unsigned int registers)
{
	fill_banks(draft, registers);
	for (unsigned int counter = 0; counter < counters(draft); counter++) {
		store(draft, INDEX, counter);
		for_each_bit(reg, registers)
			expect(draft, reg, sample(draft, reg, counter));
	}
}

static void count_width(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	hold(draft, COUNTL, UINT32_MAX);
	step_write_then_read(draft, &aux[COUNTH], UINT32_MAX, high_bits(draft));
	expect(draft, COUNTL, UINT32_MAX);
	hold(draft, COUNTL, 0);
	expect(draft, COUNTH, high_bits(draft));
}

/* User and Kernel are not set together: what that does is unknown. */
static void config(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	static const uint64_t numbers[] = { 0x55, 0x2a, 0 };

	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		hold(draft, CONFIG, numbers[i]);
	if (!draft_ask(draft, CAP_V2))
		return;
	hold(draft, CONFIG, USER | 1);
	hold(draft, CONFIG, KERNEL | 1);
}

static void control(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	static const uint64_t values[] = { ENABLE, ENABLE | SNAPSHOT, ENABLE | CLEAR, SNAPSHOT,
					   CLEAR };

	for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
		step_write_then_read(draft, &aux[CONTROL], values[i], values[i] & ENABLE);
	store(draft, CONTROL, ENABLE);
	store(draft, INDEX, counters(draft) - 1);
	expect(draft, CONTROL, ENABLE);
	hold(draft, CONTROL, 0);
}

static void snapshot(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	fill_banks(draft, COUNT);
	store(draft, CONTROL, SNAPSHOT);
	for (unsigned int counter = 0; counter < counters(draft); counter++) {
		store(draft, INDEX, counter);
		expect(draft, COUNTL, sample(draft, COUNTL, counter));
		store(draft, COUNTL, 0);
		expect(draft, SNAPL, sample(draft, COUNTL, counter));
		expect(draft, SNAPH, sample(draft, COUNTH, counter));
	}
}

static void clear(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	fill_banks(draft, COUNT | BIT(CONFIG));
	store(draft, CONTROL, CLEAR);
	for (unsigned int counter = 0; counter < counters(draft); counter++) {
		store(draft, INDEX, counter);
		expect_zeros(draft, COUNT);
		expect(draft, CONFIG, sample(draft, CONFIG, counter));
	}
	hold(draft, COUNTL, 1);
}

static void int_ctrl(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int last = counters(draft) - 1;

	hold(draft, INT_CTRL, BIT(last));
	hold(draft, INT_CTRL, BITS(last, 0));
	store(draft, INDEX, last);
	expect(draft, INT_CTRL, BITS(last, 0));
	hold(draft, INT_CTRL, 0);
}

/* INT_CTRL is not read after the ones, as it may or may not lose them (ARC-INT-04). */
static void int_act(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t all = BITS(counters(draft) - 1, 0);

	store(draft, INT_CTRL, all);
	hold(draft, INT_ACT, 0);
	expect(draft, INT_CTRL, all);
	step_write_then_read(draft, &aux[INT_ACT], all, 0);
	store(draft, INT_CTRL, 0);
}

static void no_latch_by_write(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	static const uint64_t counts[] = { 99, 100, 101 };

	store(draft, INT_CNTL, counts[1]);
	store(draft, INT_CTRL, BIT(0));
	store(draft, CONTROL, ENABLE);
	for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
		store(draft, COUNTL, counts[i]);
		expect(draft, INT_ACT, 0);
	}
	store(draft, CONTROL, 0);
	store(draft, INT_CTRL, 0);
}

static void leave_marks(struct draft *draft)
{
	store(draft, COUNTL, sample(draft, COUNTL, 0));
	store(draft, CONTROL, SNAPSHOT);
	store(draft, CONFIG, sample(draft, CONFIG, 0));
}

static void reset(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	expect_zeros(draft, PCT_REGISTERS);
	leave_marks(draft);
	store(draft, CONTROL, ENABLE);
	step_reset(draft, "cold");
	expect_zeros(draft, PCT_REGISTERS);
}

static void per_core(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	leave_marks(draft);
	step_cpu(draft, 0);
	expect_zeros(draft, PCT_REGISTERS);
	step_cpu(draft, 1);
	expect(draft, COUNTL, sample(draft, COUNTL, 0));
}

#define NEEDS_BOTH (NEEDS_PCT | NEEDS_CC)

const struct family arc_register_families[] = {
	FAMILY("hs38", "The HS38 has the build registers of the HSDK.", "ARC-BCR-04 ARC-REG-01",
	       NEEDS_BOTH, known_build, HS38, NO_VARIANTS),
	FAMILY("hs4x", "The HS4x has the build registers of the HSDK-4xD.", "ARC-BCR-05 ARC-REG-01",
	       NEEDS_BOTH, known_build, HS4X, NO_VARIANTS),
	FAMILY("em", "The EM has the build registers of the starter kit.", "ARC-BCR-06 ARC-REG-01",
	       NEEDS_BOTH, known_build, EM, NO_VARIANTS),
	FAMILY("pct-build", "PCT_BUILD describes the counters.", "ARC-BCR-01 ARC-BCR-07", NEEDS_PCT,
	       build_fields, PCT_BUILD),
	FAMILY("cc-build", "CC_BUILD describes the conditions.", "ARC-BCR-02", NEEDS_CC,
	       build_fields, CC_BUILD),
	FAMILY("pct-absent", "Without the block, PCT_BUILD reads 0 and its other registers fault.",
	       "ARC-REG-08 ARC-BCR-03", NEEDS_V2, no_counters, 0),
	FAMILY("cc-absent", "Without conditions, CC_BUILD reads 0 and the name registers fault.",
	       "ARC-REG-08 ARC-REG-02", NEEDS_V2, no_conditions, 0),
	FAMILY("interrupt", "The interrupt's registers exist only on ARCv2 with the option.",
	       "ARC-REG-08 ARC-REG-05 ARC-BCR-03 ARC-BCR-07", NEEDS_PCT, interrupt_registers, 0),
	FAMILY("names", "The first and the last condition can be selected and their names read.",
	       "ARC-REG-02", NEEDS_CC | BIT(CAP_CONDITIONS), names, 0),
	FAMILY("banks", "Each counter has its own count and CONFIG.", "ARC-REG-06 ARC-REG-03",
	       NEEDS_PCT, banking, COUNT | BIT(CONFIG)),
	FAMILY("limit-banks", "Each counter has its own INT_CNT.", "ARC-REG-07 ARC-REG-05",
	       NEEDS_INTERRUPT, banking, LIMIT, ONLY("1-counter", "32-counters")),
	FAMILY("width", "The halves of a count are written apart, and it has no excess bits.",
	       "ARC-CNT-05 ARC-CNT-04 ARC-BCR-03", NEEDS_PCT, count_width, 0),
	FAMILY("config", "CONFIG reads back, on ARCv2 with its mode filter.",
	       "ARC-REG-06 ARC-CNT-01 ARC-CNT-06", NEEDS_PCT, config, 0),
	FAMILY("control", "There is one CONTROL, and it keeps only its enable bit.",
	       "ARC-CNT-05 ARC-CNT-03 ARC-REG-07", NEEDS_PCT, control, 0, NO_VARIANTS),
	FAMILY("snapshot",
	       "One snapshot copies every count, and later writes leave the copy alone.",
	       "ARC-CNT-04 ARC-CNT-03 ARC-CNT-05 ARC-REG-07", NEEDS_PCT, snapshot, 0),
	FAMILY("clear", "One clear zeroes every count, once, and leaves CONFIG alone.",
	       "ARC-CNT-03 ARC-CNT-05", NEEDS_PCT, clear, 0),
	FAMILY("int-ctrl", "There is one INT_CTRL, with a bit for each counter.",
	       "ARC-INT-02 ARC-REG-07", NEEDS_INTERRUPT, int_ctrl, 0),
	FAMILY("int-act", "Ones written to INT_ACT set nothing, and zeros disable nothing.",
	       "ARC-INT-03", NEEDS_INTERRUPT, int_act, 0),
	FAMILY("no-latch", "Writing a count at or past its limit raises no interrupt.",
	       "ARC-INT-08", NEEDS_INTERRUPT, no_latch_by_write, 0),
	FAMILY("reset", "The block starts at 0, and a reset returns it there.",
	       "ARC-REG-08 ARC-REG-03", NEEDS_PCT, reset, 0),
	FAMILY("per-core", "Each core has its own block.", "ARC-REG-07", NEEDS_PCT | NEEDS_V2,
	       per_core, 0),
	{ 0 },
};
