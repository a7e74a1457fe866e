// SPDX-License-Identifier: GPL-2.0-only
/* pt/gp: each #GP rule faults, and its nearest legal neighbour does not. */
#include "tools/regen/pt/hardware.h"

static const struct msr *const ctl = &rtit[RTIT_CTL];
static const struct msr *const status = &rtit[RTIT_STATUS];

/* Tries to start tracing with @value, and leaves it off. */
static void try_enable(struct draft *draft, uint64_t value, bool allowed)
{
	const uint64_t idle = value & ~CTL(TRACE_EN);

	step_write(draft, ctl, idle, SUCCEEDS);
	step_write(draft, ctl, value, only_if(allowed));
	step_read(draft, ctl, allowed ? value : idle);
	if (allowed)
		step_write(draft, ctl, idle, SUCCEEDS);
}

static void any_register(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const bool pt = draft_ask(draft, CAP_PT);

	for (unsigned int reg = 0; reg < (pt ? RTIT_BASE : RTIT_COUNT); reg++)
		step_access(draft, &rtit[reg], only_if(pt));
}

/* @registers has a bit for each enum rtit_register. */
static void existence(struct draft *draft, unsigned int registers)
{
	for_each_bit(reg, registers)
		step_access(draft, &rtit[reg], only_if(register_exists(draft, reg)));
}

static void ctl_while_tracing(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);
	const uint64_t one_cleared[] = { on & ~CTL(OS), on & ~CTL(TOPA), on & ~CTL(BRANCH_EN) };
	const uint64_t off = (on ^ (CTL(TRACE_EN) | CTL(OS))) | CTL(USER) | CTL(TSC_EN);

	step_write(draft, ctl, on, SUCCEEDS);
	step_write(draft, ctl, on, SUCCEEDS);
	step_write_bits(draft, ctl, on, ~on, FAULTS);
	step_write_each(draft, ctl, one_cleared, G_N_ELEMENTS(one_cleared), FAULTS);
	/* Clearing TraceEn excuses a change, but not a reserved bit. */
	step_write_bits(draft, ctl, off, ~msr_defined_bits(ctl), FAULTS);
	step_read(draft, ctl, on);
	step_write(draft, ctl, off, SUCCEEDS);
	step_read(draft, ctl, off);
}

/* Writes each register's value from before the enable. */
static void rewrite_others(struct draft *draft, enum outcome outcome)
{
	static const uint64_t values[RTIT_COUNT] = {
		[RTIT_BASE] = TABLE_ADDRESS,
		[RTIT_MASK_PTRS] = LOWER_MASK,
	};

	for (unsigned int reg = RTIT_STATUS; reg < RTIT_COUNT; reg++)
		if (register_exists(draft, reg))
			step_write(draft, &rtit[reg], values[reg], outcome);
}

static void others_while_tracing(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);

	step_write(draft, ctl, on, SUCCEEDS);
	rewrite_others(draft, FAULTS);
	step_write(draft, ctl, on & ~CTL(TRACE_EN), SUCCEEDS);
	rewrite_others(draft, SUCCEEDS);
}

/* Sets each bit alone, then shows that the faults leave a full register as it was. */
static void write_each_bit(struct draft *draft, const struct msr *msr, uint64_t legal,
			   uint64_t illegal)
{
	step_write_bits(draft, msr, 0, legal, SUCCEEDS);
	step_write(draft, msr, legal, SUCCEEDS);
	step_write_bits(draft, msr, 0, illegal, FAULTS);
	step_read(draft, msr, legal);
}

static void ctl_reserved(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	write_each_bit(draft, ctl,
		       CTL(OS) | CTL(USER) | CTL(TSC_EN) | CTL(DIS_RETC) | CTL(BRANCH_EN),
		       ~msr_defined_bits(ctl));
}

static void status_reserved(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	write_each_bit(draft, status, STATUS(ERROR) | STATUS(STOPPED), ~msr_defined_bits(status));
}

/* A profile without a usable width gets no case that depends on it. */
static bool is_address_width(uint64_t width)
{
	return width >= 32 && width < 64;
}

static void base_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t width = draft_ask(draft, CAP_PHYSICAL_BITS);

	if (is_address_width(width))
		write_each_bit(draft, &rtit[RTIT_BASE], BITS(width - 1, 7), ~BITS(width - 1, 7));
}

static void cr3_match_bits(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	write_each_bit(draft, &rtit[RTIT_CR3_MATCH], BITS(63, 5), BITS(4, 0));
}

/* Every encoding of a field of CTL, alone and beside its enable bit. */
static void ctl_field(struct draft *draft, unsigned int index)
{
	const struct field *field = &ctl_fields[index];
	uint64_t legal[2 * MAX_ENCODINGS], illegal[2 * MAX_ENCODINGS];
	size_t legal_count = 0, illegal_count = 0;

	for (int enabled = 0; enabled <= (field->enable != 0); enabled++) {
		const uint64_t enable = enabled ? field->enable : 0;

		for (uint64_t encoding = 0; encoding <= bits_largest(field->mask); encoding++) {
			const uint64_t value = bits_place(encoding, field->mask) | enable;

			if (ctl_allows(draft, value, field->mask | enable))
				legal[legal_count++] = value;
			else
				illegal[illegal_count++] = value;
		}
	}
	step_write_each(draft, ctl, legal, legal_count, SUCCEEDS);
	step_write_each(draft, ctl, illegal, illegal_count, FAULTS);
	step_read(draft, ctl, legal_count ? legal[legal_count - 1] : 0);
}

static void range_configs(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	for (unsigned int n = 0; n < MAX_RANGES; n++)
		ctl_field(draft, ADDR0_CFG + n);
}

static void status_field(struct draft *draft, unsigned int index)
{
	const struct field *field = &status_fields[index];
	const bool allowed = draft_ask(draft, field->feature);

	if (bits_largest(field->mask) > 1)
		step_write_bits(draft, status, 0, field->mask, only_if(allowed));
	step_write(draft, status, field->mask, only_if(allowed));
	step_read(draft, status, allowed ? field->mask : 0);
	step_write(draft, status, 0, SUCCEEDS);
	step_read(draft, status, 0);
}

static void canonical(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t width = draft_ask(draft, CAP_LINEAR_BITS);
	const uint64_t upper_half = is_address_width(width) ? BITS(63, width - 1) : 0;
	const uint64_t edges[] = { ~upper_half, upper_half };

	for (unsigned int reg = RTIT_ADDR0_A; upper_half && reg < RTIT_COUNT; reg++) {
		if (!register_exists(draft, reg))
			break;
		step_write_each(draft, &rtit[reg], edges, G_N_ELEMENTS(edges), SUCCEEDS);
		step_write_bits(draft, &rtit[reg], 0, upper_half, FAULTS);
		step_write(draft, &rtit[reg], upper_half - 1, FAULTS);
		step_read(draft, &rtit[reg], upper_half);
	}
}

static void output_scheme(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_single_range(draft);

	try_enable(draft, on, draft_ask(draft, CAP_SINGLE_RANGE));
	if (draft_ask(draft, CAP_FABRIC))
		try_enable(draft, on | CTL(FABRIC_EN), true);
	if (draft_ask(draft, CAP_TOPA))
		try_enable(draft, prepare_topa(draft), true);
}

static void enable_in_vmx(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);

	draft_step(draft, "vmx", cJSON_CreateString("on"));
	if (draft_ask(draft, CAP_IN_VMX)) {
		try_enable(draft, on, true);
	} else {
		step_write(draft, ctl, on, FAULTS);
		step_write(draft, ctl, 0, FAULTS);
	}
	draft_step(draft, "vmx", cJSON_CreateString("off"));
	try_enable(draft, on, true);
}

static void branch_en_clear(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const uint64_t on = prepare_topa(draft);

	try_enable(draft, on & ~CTL(BRANCH_EN), !draft_ask(draft, CAP_BDM106));
	try_enable(draft, on, true);
}

/* Leaves out the trace transport, which would override ToPA, and ranges, which would stop it. */
static void all_fields(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	uint64_t fields = ~CTL(FABRIC_EN), on;

	for (unsigned int n = 0; n < MAX_RANGES; n++)
		fields &= ~CTL(ADDR0_CFG + n);
	on = prepare_topa(draft) | ctl_highest(draft, fields);
	step_write(draft, ctl, on, SUCCEEDS);
	step_read(draft, ctl, on);
	step_write(draft, ctl, on & ~CTL(TRACE_EN), SUCCEEDS);
}

const struct family pt_gp_families[] = {
	FAMILY("any-register", "The RTIT MSRs exist only on parts with PT.", "PT-GP-01", NEEDS_X86,
	       any_register, 0),
	FAMILY("ctl-while-tracing",
	       "While tracing, a write of CTL clears TraceEn or changes nothing.", "PT-GP-02",
	       NEEDS_TOPA, ctl_while_tracing, 0),
	FAMILY("others-while-tracing", "While tracing, no other RTIT MSR takes even its own value.",
	       "PT-GP-03", NEEDS_TOPA, others_while_tracing, 0, ONLY("4-ranges")),
	FAMILY("ctl-reserved", "Each reserved bit of CTL faults.", "PT-GP-04 PT-REG-02", NEEDS_PT,
	       ctl_reserved, 0),
	FAMILY("status-reserved", "Each reserved bit of STATUS faults.", "PT-GP-04 PT-REG-04",
	       NEEDS_PT, status_reserved, 0),
	FAMILY("cr3-filter", "CR3Filter needs CR3 filtering.", "PT-GP-05", NEEDS_PT, ctl_field,
	       CR3_FILTER),
	FAMILY("cr3-match", "CR3_MATCH exists only with CR3 filtering.", "PT-GP-05", NEEDS_PT,
	       existence, BIT(RTIT_CR3_MATCH)),
	FAMILY("cyc-en", "CYCEn needs cycle-accurate mode.", "PT-GP-06", NEEDS_PT, ctl_field,
	       CYC_EN),
	FAMILY("packet-byte-cnt", "Only parts with PSB control take a non-zero PacketByteCnt.",
	       "PT-GP-07 PT-PSB-03", NEEDS_PT, status_field, PACKET_BYTE_CNT),
	FAMILY("mtc-en", "MTCEn needs MTC.", "PT-GP-08", NEEDS_PT, ctl_field, MTC_EN),
	FAMILY("ptw-en", "PTWEn needs PTWRITE.", "PT-GP-09", NEEDS_PT, ctl_field, PTW_EN),
	FAMILY("fup-on-ptw", "FUPonPTW needs PTWRITE, but not PTWEn.", "PT-GP-09", NEEDS_PT,
	       ctl_field, FUP_ON_PTW),
	FAMILY("pwr-evt-en", "PwrEvtEn needs power events.", "PT-GP-10", NEEDS_PT, ctl_field,
	       PWR_EVT_EN),
	FAMILY("mtc-freq", "MTCFreq takes the listed encodings, or only 0 without MTC.",
	       "PT-GP-11 PT-GP-08", NEEDS_PT, ctl_field, MTC_FREQ),
	FAMILY("cyc-thresh", "CycThresh takes the listed encodings, or only 0 without CYC.",
	       "PT-GP-11 PT-GP-06", NEEDS_PT, ctl_field, CYC_THRESH),
	FAMILY("psb-freq", "PSBFreq takes the listed encodings, or only 0 without PSB control.",
	       "PT-GP-11 PT-GP-06", NEEDS_PT, ctl_field, PSB_FREQ),
	FAMILY("addr-cfg", "ADDRn_CFG takes 0 to 2 for a range that exists, and else only 0.",
	       "PT-GP-12 PT-GP-04", NEEDS_PT, range_configs, 0),
	FAMILY("addr-registers", "ADDRn_A and ADDRn_B exist only for the part's ranges.",
	       "PT-GP-13", NEEDS_PT, existence, BITS(RTIT_COUNT - 1, RTIT_ADDR0_A)),
	FAMILY("addr-canonical", "ADDRn_A and ADDRn_B take only canonical addresses.", "PT-GP-14",
	       NEEDS_IP_FILTER, canonical, 0, ONLY("4-ranges")),
	FAMILY("topa", "The ToPA bit needs ToPA output.", "PT-GP-15", NEEDS_PT, ctl_field, TOPA),
	FAMILY("output-scheme", "Tracing starts only with an output scheme that the part has.",
	       "PT-GP-16", NEEDS_PT, output_scheme, 0),
	FAMILY("fabric-en", "FabricEn needs the trace transport.", "PT-GP-17", NEEDS_PT, ctl_field,
	       FABRIC_EN),
	FAMILY("output-registers", "The output MSRs exist only with ToPA or single-range output.",
	       "PT-GP-18", NEEDS_PT, existence, BIT(RTIT_BASE) | BIT(RTIT_MASK_PTRS)),
	FAMILY("output-base", "OUTPUT_BASE takes the bits from 7 up to the physical address width.",
	       "PT-GP-19 PT-REG-06", NEEDS_TOPA, base_bits, 0),
	FAMILY("cr3-match-bits", "CR3_MATCH takes every bit but the lowest five.",
	       "PT-GP-20 PT-REG-08", NEEDS_CR3_FILTER, cr3_match_bits, 0),
	FAMILY("enable-in-vmx",
	       "CTL takes a write in VMX operation only if IA32_VMX_MISC allows it.", "PT-GP-21",
	       NEEDS_TOPA, enable_in_vmx, 0),
	FAMILY("event-en", "EventEn needs Event Trace.", "PT-GP-22", NEEDS_PT, ctl_field, EVENT_EN),
	FAMILY("dis-tnt", "DisTNT needs TNT disable.", "PT-GP-22", NEEDS_PT, ctl_field, DIS_TNT),
	FAMILY("inject-psb-pmi", "InjectPsbPmiOnEnable needs PSB and PMI preservation.", "PT-GP-22",
	       NEEDS_PT, ctl_field, INJECT_PSB_PMI),
	FAMILY("pend-psb", "PendPSB needs PSB and PMI preservation.", "PT-GP-22 PT-PSB-09",
	       NEEDS_PT, status_field, PEND_PSB),
	FAMILY("pend-topa-pmi", "PendToPAPMI needs PSB and PMI preservation.", "PT-GP-22 PT-PSB-09",
	       NEEDS_PT, status_field, PEND_TOPA_PMI),
	FAMILY("branch-en-clear", "Tracing starts without BranchEn, except on parts with BDM106.",
	       "PT-GP-23", NEEDS_TOPA, branch_en_clear, 0),
	FAMILY("all-fields", "Tracing starts with all of the part's packet options at once.",
	       "PT-REG-02 PT-REG-03", NEEDS_TOPA, all_fields, 0,
	       ONLY("single-entry", "sparse-maps", "all-features")),
	{ 0 },
};
