// SPDX-License-Identifier: GPL-2.0-only
/* pebs/registers: which of PEBS's registers exist, and which bits they take. */
#include "tools/regen/msr.h"
#include "tools/regen/pebs/pebs.h"

#define ARROW_LAKE 0xc6

/* PEBS-ID-02, PEBS-PT-01, XREG-LAT-01. */
#define ENABLE_FOUR BITS(3, 0)
#define ENABLE_LATENCY BITS(35, 32)
#define ENABLE_EACH_PMI BIT(60)
#define ENABLE_TO_PT BIT(61)
#define ENABLE_STORES BIT(63)

/* PEBS-REC-04, PEBS-REC-06. */
#define DATA_GROUPS BITS(3, 0)
#define DATA_COUNTS BIT(4)
#define DATA_METRICS BIT(5)
#define DATA_BRANCHES BITS(31, 24)
#define DATA_GENERAL BITS(47, 32)
#define DATA_FIXED BITS(55, 48)

/* PEBS-ARCH-01. */
#define INDEX_FIELDS (BITS(26, 4) | BITS(32, 31) | BITS(58, 36))

/* Vectors have names for this many reload registers. */
#define NAMED_GENERAL 8
#define NAMED_FIXED 4

static const struct msr enable = { .name = "IA32_PEBS_ENABLE" };
static const struct msr data_cfg = { .name = "MSR_PEBS_DATA_CFG" };

static uint64_t counter_enables(struct draft *draft, enum design design)
{
	if (design == GOLDMONT_PLUS || draft_ask(draft, CAP_BASELINE))
		return own_counters(draft);
	if (design == SANDY_BRIDGE_EP || design == IVY_BRIDGE)
		return ENABLE_FOUR | ENABLE_LATENCY | ENABLE_STORES;
	return is_big_since(design, NEHALEM) ? ENABLE_FOUR | ENABLE_LATENCY : BIT(0);
}

static void enable_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);
	/* The manual replaces precise stores in Haswell, but keeps their bit in its tables. */
	const uint64_t unknown = design == HASWELL || design == SKYLAKE ? ENABLE_STORES : 0;
	uint64_t legal;

	if (!design)
		return;
	if (!has_ds_pebs(draft)) {
		step_write(draft, &enable, BIT(0), FAULTS);
		return;
	}
	legal = counter_enables(draft, design);
	if (draft_ask(draft, CAP_PEBS_TO_PT))
		legal |= ENABLE_EACH_PMI | ENABLE_TO_PT;
	step_read(draft, &enable, 0);
	step_legal_bits(draft, &enable, legal, unknown);
	step_write(draft, &enable, legal, SUCCEEDS);
	step_reset(draft, "cold");
	step_read(draft, &enable, 0);
}

static uint64_t counts_bits(struct draft *draft)
{
	const uint64_t counters = own_counters(draft);

	return DATA_COUNTS | (has_metrics(draft) ? DATA_METRICS : 0) |
	       bits_place(counters & GENERAL_BITS, DATA_GENERAL) |
	       bits_place(bits_get(counters, FIXED_BITS), DATA_FIXED);
}

static void data_cfg_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	uint64_t legal = DATA_GROUPS | DATA_BRANCHES, unknown = 0, format;

	if (!draft_ask(draft, CAP_BASELINE)) {
		step_access(draft, &data_cfg, FAULTS);
		return;
	}
	format = draft_ask(draft, CAP_PEBS_FORMAT);
	if (format >= 6)
		legal |= counts_bits(draft);
	else if (format == 5 && model_of(draft) == ARROW_LAKE)
		unknown = counts_bits(draft); /* only some of these parts have the group */
	step_read(draft, &data_cfg, 0);
	step_legal_bits(draft, &data_cfg, legal, unknown);
}

static void try_reloads(struct draft *draft, const char *pattern, uint64_t present,
			unsigned int named)
{
	for_each_bit(n, edges_of(present, named)) {
		if (present & BIT(n))
			step_legal_bits(draft, MSR_N(pattern, n), BITS(47, 0), 0);
		else
			step_access(draft, MSR_N(pattern, n), FAULTS);
	}
}

static void reload_values(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t counters = draft_ask(draft, CAP_PEBS_TO_PT) ? own_counters(draft) : 0;

	try_reloads(draft, "MSR_RELOAD_PMC#", counters & GENERAL_BITS, NAMED_GENERAL);
	try_reloads(draft, "MSR_RELOAD_FIXED_CTR#", bits_get(counters, FIXED_BITS), NAMED_FIXED);
}

/* Only Linux describes these, and it does not show what a reserved bit does. */
static void architectural(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const struct msr *base = MSR("IA32_PEBS_BASE"), *index = MSR("IA32_PEBS_INDEX");
	const bool exists = draft_ask(draft, CAP_ARCH_PEBS);

	step_access(draft, base, only_if(exists));
	step_access(draft, index, only_if(exists));
	if (!exists)
		return;
	step_write_then_read(draft, base, 0x40010004, 0x40010004);
	step_write_then_read(draft, index, INDEX_FIELDS, INDEX_FIELDS);
}

const struct family pebs_register_families[] = {
	FAMILY("enable", "IA32_PEBS_ENABLE starts at 0, and takes the bits of this core alone.",
	       "PEBS-ID-02 PEBS-ID-01 PEBS-PT-01 CNT-GP-02", NEEDS_INTEL, enable_bits, 0),
	FAMILY("data-cfg",
	       "MSR_PEBS_DATA_CFG comes with the baseline, and gains counts in format 6.",
	       "PEBS-REC-04 PEBS-REC-06 PEBS-ID-02", NEEDS_INTEL, data_cfg_bits, 0),
	FAMILY("reload", "With output to PT, each counter has a reload value of 48 bits.",
	       "PEBS-PT-01 CNT-GP-03", NEEDS_INTEL, reload_values, 0),
	FAMILY("buffer", "The buffer's two registers exist only with architectural PEBS.",
	       "PEBS-ARCH-01 CNT-GP-03", NEEDS_INTEL, architectural, 0),
	{ 0 },
};
