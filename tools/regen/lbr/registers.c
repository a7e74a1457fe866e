// SPDX-License-Identifier: GPL-2.0-only
/* lbr/registers: how many branch records there are, and what they and their controls take. */
#include "tools/regen/lbr/lbr.h"
#include "tools/regen/msr.h"

/* Vectors have names for this many entries. */
#define NAMED_EARLY 8
#define NAMED_INTEL 32
#define NAMED_AMD 16

/* LBR-SEL-01, LBR-STK-01. */
#define SELECT_FILTERS BITS(8, 0)
#define SELECT_STACK BIT(9)
#define SELECT_FOR_STACKS 0x3c4

/* ALBR-REG-01. */
#define CTL_ENABLE BIT(0)
#define CTL_RINGS BITS(2, 1)
#define CTL_STACK BIT(3)
#define CTL_TYPES BITS(22, 16)

#define AMD_ENABLE BIT(6)
#define TSX_FLAGS BITS(62, 61)
#define USER_ADDRESS UINT64_C(0x401000)
#define KERNEL_ADDRESS UINT64_C(0xffffffff81001000)

static const struct msr lbr_select = { .name = "MSR_LBR_SELECT" };
static const struct msr tos = { .name = "MSR_LASTBRANCH_TOS" };
static const struct msr ctl = { .name = "IA32_LBR_CTL" };
static const struct msr depth_msr = { .name = "IA32_LBR_DEPTH" };

static void try_entries(struct draft *draft, const char *pattern, unsigned int depth,
			unsigned int named)
{
	for_each_bit(n, edges_of(BIT(depth) - 1, named))
		step_access(draft, MSR_N(pattern, n), only_if(n < depth));
}

static void try_arch_entries(struct draft *draft, unsigned int depth)
{
	try_entries(draft, "IA32_LBR_#_FROM_IP", depth, NAMED_INTEL);
	try_entries(draft, "IA32_LBR_#_TO_IP", depth, NAMED_INTEL);
	try_entries(draft, "IA32_LBR_#_INFO", depth, NAMED_INTEL);
}

static void entries(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int depth = lbr_intel_depth(draft);
	const bool architectural = draft_ask(draft, CAP_ARCH_LBR);
	const uint64_t format = draft_ask(draft, CAP_LBR_FORMAT);
	const unsigned int early = !architectural && depth <= NAMED_EARLY ? depth : 0;
	const unsigned int later = architectural || early ? 0 : depth;

	if (!depth)
		return;
	try_entries(draft, "MSR_LBR_CORE_#_FROM_IP", early, NAMED_EARLY);
	try_entries(draft, "MSR_LBR_CORE_#_TO_IP", early, NAMED_EARLY);
	try_entries(draft, "MSR_LASTBRANCH_#_FROM_IP", later, NAMED_INTEL);
	try_entries(draft, "MSR_LASTBRANCH_#_TO_IP", later, NAMED_INTEL);
	try_entries(draft, "MSR_LBR_INFO_#", format == 5 || format == 7 ? later : 0, NAMED_INTEL);
	try_arch_entries(draft, architectural ? depth : 0);
	step_access(draft, &ctl, only_if(architectural));
	step_try_read(draft, &depth_msr, only_if(architectural));
	step_access(draft, &tos, only_if(!architectural));
	if (!architectural)
		step_write_then_read(draft, &tos, depth - 1, depth - 1);
}

static void select_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (draft_ask(draft, CAP_ARCH_LBR) || design_of(draft) == PENRYN) {
		step_access(draft, &lbr_select, FAULTS);
	} else if (design_of(draft)) {
		step_read(draft, &lbr_select, 0);
		/* The stack's bit is defined only beside certain filters. */
		step_legal_bits(draft, &lbr_select, SELECT_FILTERS, SELECT_STACK);
		step_write(draft, &lbr_select, SELECT_FOR_STACKS,
			   only_if(lbr_has_call_stack(draft)));
	}
}

static void tsx_flags(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t unlike_sign[] = { USER_ADDRESS | BIT(61), USER_ADDRESS | BIT(62),
					 KERNEL_ADDRESS & ~TSX_FLAGS };
	const struct msr *from = MSR("MSR_LASTBRANCH_0_FROM_IP");

	if (draft_ask(draft, CAP_LBR_FORMAT) != 4)
		return;
	step_write_each(draft, from, unlike_sign, G_N_ELEMENTS(unlike_sign),
			only_if(has_tsx(draft)));
	step_write(draft, from, KERNEL_ADDRESS, SUCCEEDS);
	step_write_then_read(draft, from, USER_ADDRESS | BIT(63), USER_ADDRESS | BIT(63));
}

static void debugctl_enable(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	step_write_then_read(draft, MSR("IA32_DEBUGCTL"), BIT(0), !draft_ask(draft, CAP_ARCH_LBR));
}

static void ctl_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	uint64_t legal = CTL_ENABLE;

	legal |= draft_ask(draft, CAP_RING_FILTER) ? CTL_RINGS : 0;
	legal |= draft_ask(draft, CAP_TYPE_FILTER) ? CTL_TYPES : 0;
	step_read(draft, &ctl, 0);
	/* The stack's bit is defined only beside certain types. */
	step_legal_bits(draft, &ctl, legal, CTL_STACK);
	step_write(draft, &ctl, CTL_STACK, only_if(lbr_has_call_stack(draft)));
}

static void try_depth(struct draft *draft, unsigned int depth)
{
	const struct msr *first = MSR("IA32_LBR_0_TO_IP");

	step_write(draft, first, USER_ADDRESS, SUCCEEDS);
	step_write_then_read(draft, &depth_msr, depth, depth);
	step_read(draft, first, 0);
	try_arch_entries(draft, depth);
}

static void depths(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t map = draft_ask(draft, CAP_LBR_DEPTHS), most = lbr_intel_depth(draft);
	const uint64_t no_multiples[] = { 0, most - 1, most + 1, most | BIT(8), most | BIT(32) };

	step_read(draft, &depth_msr, most);
	step_write_each(draft, &depth_msr, no_multiples, G_N_ELEMENTS(no_multiples), FAULTS);
	for (unsigned int n = 0; n < 8; n++) {
		const unsigned int depth = 8 * (n + 1);

		if (map & BIT(n))
			try_depth(draft, depth);
		else
			step_write(draft, &depth_msr, depth, FAULTS);
	}
}

static void make_canonical(struct draft *draft, const struct msr *msr)
{
	const unsigned int sign = CLAMP(draft_ask(draft, CAP_LINEAR_BITS), 32, 63) - 1;

	step_write_then_read(draft, msr, BIT(sign), BITS(63, sign));
	step_write_then_read(draft, msr, ~BIT(sign), BIT(sign) - 1);
}

static void canonical(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	make_canonical(draft, MSR("IA32_LBR_1_FROM_IP"));
	make_canonical(draft, MSR("IA32_LBR_1_TO_IP"));
	step_write(draft, MSR("IA32_LBR_1_INFO"), UINT64_MAX, SUCCEEDS);
}

static void amd_entries(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int depth = lbr_amd_depth(draft);

	try_entries(draft, "LastBranchStackFromIp#", depth, NAMED_AMD);
	try_entries(draft, "LastBranchStackToIp#", depth, NAMED_AMD);
	step_try_read(draft, MSR("DbgExtnCfg"), only_if(depth));
	step_access(draft, MSR("LastBranchStackSelect"), only_if(draft_ask(draft, CAP_AMD_LBR)));
}

static void amd_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	step_legal_bits(draft, MSR("DbgExtnCfg"), AMD_ENABLE, 0);
	step_legal_bits(draft, MSR("LastBranchStackSelect"), SELECT_FILTERS, 0);
}

#define NEEDS_ARCH_LBR (NEEDS_INTEL | BIT(CAP_ARCH_LBR))

const struct family lbr_register_families[] = {
	FAMILY("entries", "A core has its own kind and number of entries, and no others.",
	       "LBR-ID-01 LBR-FMT-01 ALBR-ID-01 ALBR-ID-02", NEEDS_INTEL, entries, 0),
	FAMILY("select", "MSR_LBR_SELECT has nine filters, and from Haswell and Goldmont a stack.",
	       "LBR-SEL-01 LBR-STK-01", NEEDS_INTEL, select_bits, 0),
	FAMILY("tsx-flags", "Without TSX, a source's two flags must be written as its sign.",
	       "LBR-FMT-02", NEEDS_INTEL, tsx_flags, 0),
	FAMILY("debugctl", "DEBUGCTL takes the old enable, and keeps it only with the old records.",
	       "ALBR-ID-01 LBR-REG-01", NEEDS_INTEL, debugctl_enable, 0),
	FAMILY("ctl", "IA32_LBR_CTL takes the filters that leaf 1CH lists, and no other bit.",
	       "ALBR-REG-01 ALBR-ID-01 ALBR-ID-02", NEEDS_ARCH_LBR, ctl_bits, 0),
	FAMILY("depth",
	       "A listed depth clears the entries and hides those beyond it; another faults.",
	       "ALBR-REG-02 ALBR-ID-01 ALBR-ID-02", NEEDS_ARCH_LBR, depths, 0),
	FAMILY("canonical", "A write to an entry never faults, and its address is made canonical.",
	       "ALBR-REG-02", NEEDS_ARCH_LBR, canonical, 0),
	FAMILY("amd-entries",
	       "AMD's entries come with BRS or LbrExtV2, and the select with the second.",
	       "AMDL-REC-02 BRS-REG-01 CNT-GP-03", NEEDS_AMD, amd_entries, 0, AMD_ONLY),
	FAMILY("amd-bits", "LbrExtV2 has one enable and nine filters, and any other bit faults.",
	       "AMDL-REG-01", NEEDS_AMD | BIT(CAP_AMD_LBR), amd_bits, 0, AMD_ONLY),
	{ 0 },
};
