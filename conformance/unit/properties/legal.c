// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/legal.h"

#include <string.h>

#include "models/ibs/op.h"

/* This lies above the memory that PT's output uses. */
#define DS_OFFSET 0x100000
#define PEBS_OFFSET (DS_OFFSET + 0x10000)
#define PEBS_SIZE 0x2000
#define RECORD sizeof(struct dry_bts_record)
#define LEAST_PERIOD 32 /* CNT-BUG-01 */
#define MOST_PERIOD 600
#define NMI dry_set_bits(0, DRY_LVT_DELIVERY_MODE, DRY_LVT_DELIVER_NMI)

/* BTS-DS-04; a threshold beyond the maximum is how BTS-INT-02 keeps a buffer silent. */
static void program_bts(void)
{
	const struct sim_memory *memory = &test.machine.memory;
	const uint64_t ds_area = memory->linear_base + DS_OFFSET;
	const uint32_t records = between(1, 100);
	struct dry_bts_area area = { .base = ds_area + SIM_PAGE_SIZE };
	uint64_t debugctl = some_of(DRY_DEBUGCTL_BTINT);

	area.base += UINT64_C(4) * between(0, 15);
	area.index = area.base + RECORD * between(0, records);
	area.maximum = area.base + RECORD * records + one_in(2);
	area.threshold = area.base + RECORD * between(1, records + 2);
	if (one_in(2))
		debugctl |= some_if(DRY_CAP_BTS_CPL,
				    DRY_DEBUGCTL_BTS_OFF_OS | DRY_DEBUGCTL_BTS_OFF_USR);
	debugctl |= one_in(8) ? some_of(DRY_DEBUGCTL_TR | DRY_DEBUGCTL_BTS)
			      : DRY_DEBUGCTL_TR | DRY_DEBUGCTL_BTS;

	write_register(DRY_DEBUGCTL, 0);
	memcpy(memory->bytes + DS_OFFSET, &area, sizeof(area));
	write_register(DRY_DS_AREA, ds_area);
	write_register(DRY_DEBUGCTL, debugctl);
}

/* IBS-OP-11, IBS-OP-12. */
static void program_ibs_op(void)
{
	const uint64_t running = dry_ibs_peek(&test.cpu->ibs, DRY_IBS_OP_CTL) & DRY_IBS_OP_EN;
	const uint32_t units = between(DRY_IBS_MIN_OP_PERIOD, MOST_PERIOD) / DRY_IBS_COUNT_UNIT;
	uint64_t ctl = units | some_if(DRY_CAP_IBS_OP_COUNTING, DRY_IBS_OP_CNT_CTL);

	if (capability(DRY_CAP_IBS_OP_COUNT_RW))
		ctl = dry_set_bits(ctl, DRY_IBS_OP_CUR_CNT, between(0, units * DRY_IBS_COUNT_UNIT));
	if (one_in(3)) {
		ctl |= some_if(DRY_CAP_IBS_ZEN4, DRY_IBS_OP_L3_MISS_ONLY);
		ctl |= some_if(DRY_CAP_IBS_LATENCY_FILTER,
			       DRY_IBS_OP_LD_LAT_EN | DRY_IBS_OP_LD_LAT_THRSH);
	}
	/* IBS-BUG-01. */
	if (capability(DRY_CAP_IBS_420))
		write_register(DRY_IBS_OP_CTL, running);
	write_register(DRY_IBS_OP_CTL, 0);
	write_register(DRY_IBS_OP_CTL, ctl | (one_in(8) ? 0 : DRY_IBS_OP_EN));
}

static void program_ibs_fetch(void)
{
	const uint32_t units = between(1, 6);
	uint64_t ctl = dry_set_bits(units, DRY_IBS_FETCH_CNT, between(0, units - 1));

	ctl |= some_of(DRY_IBS_FETCH_RAND_EN);
	if (one_in(3))
		ctl |= some_if(DRY_CAP_IBS_ZEN4, DRY_IBS_FETCH_L3_MISS_ONLY);
	write_register(DRY_IBS_FETCH_CTL, 0);
	write_register(DRY_IBS_FETCH_CTL, ctl | (one_in(8) ? 0 : DRY_IBS_FETCH_EN));
}

/* Dis and the filters are usually left clear, so that there are samples. */
static void program_ibs_ctl2(uint32_t msr, uint64_t bits)
{
	uint64_t value;

	if (!bits)
		return;
	value = one_in(2) ? some_of(bits & ~DRY_IBS_CTL2_DIS) : 0;
	write_register(msr, one_in(8) ? value | (bits & DRY_IBS_CTL2_DIS) : value);
}

static void program_ibs(void)
{
	const uint64_t control = dry_ibs_peek(&test.cpu->ibs, DRY_IBS_CTL);
	struct dry_ibs_caps caps;

	write_register(DRY_X2APIC_EXT_LVT(control & DRY_IBS_CTL_LVT_OFFSET), NMI);
	program_ibs_op();
	program_ibs_fetch();
	dry_ibs_caps_init(&caps, test.cpu->identity);
	program_ibs_ctl2(DRY_IBS_OP_CTL2, caps.op_ctl2_bits);
	program_ibs_ctl2(DRY_IBS_FETCH_CTL2, caps.fetch_ctl2_bits);
}

/* Below the limit, and at times just below the point where the count wraps. */
static void program_arc_counter(unsigned int n, bool interrupts)
{
	static const char *const names[] = { "crun", "crun", "iall", "ijmp", "bstall", "dcm" };
	static const uint32_t modes[] = { 0, 0, DRY_ARC_CONFIG_USER, DRY_ARC_CONFIG_KERNEL };
	const char *name = names[between(0, G_N_ELEMENTS(names) - 1)];
	const int condition = dry_arc_condition(&test.cpu->arc, name);
	const uint32_t mode = modes[between(0, G_N_ELEMENTS(modes) - 1)];
	const uint64_t count = one_in(2) ? -(uint64_t)between(1, MOST_PERIOD) : some_of(UINT32_MAX);
	const uint64_t limit = count + between(0, 4 * MOST_PERIOD);

	write_register(DRY_ARC_PCT_INDEX, n);
	write_register(DRY_ARC_PCT_CONFIG,
		       MAX(condition, 0) | (capability(DRY_CAP_ARC_V2) ? mode : 0));
	write_register(DRY_ARC_PCT_COUNTL, (uint32_t)count);
	write_register(DRY_ARC_PCT_COUNTH, count >> 32);
	if (!interrupts)
		return;
	write_register(DRY_ARC_PCT_INT_CNTL, (uint32_t)limit);
	write_register(DRY_ARC_PCT_INT_CNTH, limit >> 32);
}

static void program_arc(void)
{
	const bool interrupts = capability(DRY_CAP_ARC_V2) && capability(DRY_CAP_ARC_INTERRUPT);
	const uint64_t all = DRY_BIT(capability(DRY_CAP_ARC_COUNTERS)) - 1;

	write_register(DRY_ARC_PCT_CONTROL,
		       some_of(DRY_ARC_CONTROL_SNAPSHOT | DRY_ARC_CONTROL_CLEAR));
	for (unsigned int n = 0; all >> n; n++)
		if (one_in(2))
			program_arc_counter(n, interrupts);
	if (interrupts) {
		write_register(DRY_ARC_PCT_INT_ACT, one_in(4) ? some_of(all) : all);
		write_register(DRY_ARC_PCT_INT_CTRL, some_of(all));
	}
	write_register(DRY_ARC_PCT_CONTROL, one_in(8) ? 0 : DRY_ARC_CONTROL_ENABLE);
}

static uint64_t near_overflow(void)
{
	return test.cpu->counters.caps.general_mask - between(LEAST_PERIOD, 4 * MOST_PERIOD);
}

/* @codes are the vendor's for cycles, instructions, branches and mispredictions. */
static void program_general(uint32_t select, uint32_t count, const uint8_t codes[4])
{
	const uint64_t code = codes[between(0, 3)];

	write_register(select, 0);
	if (one_in(2))
		return;
	write_register(count, near_overflow());
	write_register(select, code | DRY_EVTSEL_EN |
				       some_of(DRY_EVTSEL_USR | DRY_EVTSEL_OS | DRY_EVTSEL_INT));
}

static void program_intel_counters(const struct dry_counters_caps *caps)
{
	static const uint8_t codes[] = { 0x3c, 0xc0, 0xc4, 0xc5 };
	const uint64_t all = caps->present;
	uint64_t fixed_ctrl = 0;

	dry_for_each_counter(n, all & DRY_GLOBAL_PMCS)
		program_general(DRY_PERFEVTSEL(n), caps->full_width ? DRY_A_PMC(n) : DRY_PMC(n),
				codes);
	dry_for_each_counter(n, all >> DRY_GLOBAL_FIRST_FIXED) {
		write_register(DRY_FIXED_CTR(n), near_overflow() & caps->fixed_mask);
		fixed_ctrl |= some_of(DRY_FIXED_OS(n) | DRY_FIXED_USR(n) | DRY_FIXED_PMI(n));
	}
	if (caps->version < 2)
		return;
	write_register(DRY_FIXED_CTR_CTRL, fixed_ctrl);
	write_register(DRY_PERF_GLOBAL_STATUS_RESET, some_of(all));
	write_register(DRY_PERF_GLOBAL_CTRL, one_in(2) ? all : some_of(all));
}

static void program_amd_counters(const struct dry_counters_caps *caps)
{
	static const uint8_t codes[] = { 0x76, 0xc0, 0xc2, 0xc3 };
	const uint64_t all = caps->present;

	dry_for_each_counter(n, all)
		program_general(caps->aliases ? DRY_AMD_PERF_CTL(n) : DRY_AMD_LEGACY_CTL(n),
				caps->aliases ? DRY_AMD_PERF_CTR(n) : DRY_AMD_LEGACY_CTR(n), codes);
	if (caps->version < 2)
		return;
	write_register(DRY_AMD_GLOBAL_STATUS_CLR, some_of(all));
	write_register(DRY_AMD_GLOBAL_CTL, one_in(2) ? all : some_of(all));
}

static void program_counters(void)
{
	const struct dry_counters_caps caps = dry_counters_caps_of(test.cpu->identity);

	if (caps.vendor == DRY_VENDOR_INTEL)
		program_intel_counters(&caps);
	else
		program_amd_counters(&caps);
}

/* In the DS area, which BTS shares, or else in the registers of architectural PEBS. */
static void give_pebs_buffer(uint64_t reset_value)
{
	const struct sim_memory *memory = &test.machine.memory;
	const uint64_t base = memory->linear_base + PEBS_OFFSET;
	const struct dry_pebs_area area = { base, base, base + PEBS_SIZE, base + between(1, 1000) };
	uint8_t *ds_area = memory->bytes + DS_OFFSET;

	if (capability(DRY_CAP_PEBS_ARCHITECTURAL)) {
		write_register(DRY_PEBS_BASE, memory->base + PEBS_OFFSET);
		write_register(DRY_PEBS_INDEX,
			       dry_set_bits(DRY_PEBS_INDEX_INTERRUPT, DRY_PEBS_INDEX_THRESHOLD,
					    between(1, 60)));
		return;
	}
	memcpy(ds_area + DRY_PEBS_AREA_OFFSET, &area, sizeof(area));
	memcpy(ds_area + DRY_PEBS_RESET_OFFSET, &reset_value, sizeof(reset_value));
	write_register(DRY_DS_AREA, memory->linear_base + DS_OFFSET);
}

/* On counter 0, which can take records on every part. */
static void program_pebs(void)
{
	static const uint16_t codes[] = { 0x3c, 0xc0, 0xc4, 0x81d0 };
	const uint64_t count = -(uint64_t)between(MOST_PERIOD / 4, MOST_PERIOD);
	const uint64_t code = codes[between(0, G_N_ELEMENTS(codes) - 1)];

	write_register(DRY_PERF_GLOBAL_CTRL, 0);
	give_pebs_buffer(count);
	write_register(DRY_PMC(0), count);
	write_register(DRY_PERFEVTSEL(0),
		       code | DRY_EVTSEL_EN | DRY_EVTSEL_USR |
			       some_if(DRY_CAP_PEBS_BASELINE, DRY_EVTSEL_ADAPTIVE));
	if (capability(DRY_CAP_PEBS_ARCHITECTURAL))
		write_register(DRY_PMC_GP_CFG_C(0),
			       DRY_ARCH_PEBS_ENABLE | (uint32_t)count |
				       some_of(DRY_ARCH_PEBS_GPRS | DRY_ARCH_PEBS_MEMORY));
	else
		write_register(DRY_PEBS_ENABLE, DRY_GLOBAL_PMC(0));
	if (capability(DRY_CAP_PEBS_BASELINE))
		write_register(DRY_PEBS_DATA_CFG, some_of(test.cpu->pebs.caps.data_bits));
	write_register(DRY_PERF_GLOBAL_CTRL, DRY_GLOBAL_PMC(0));
}

/* The counters run too, since their overflow freezes the records, or starts BRS. */
static void program_lbr(void)
{
	const struct dry_lbr_caps *caps = &test.cpu->lbr.caps;
	const uint64_t filter =
		one_in(2) ? some_of(caps->control_bits & ~DRY_LBR_SELECT_CALL_STACK) : 0;

	program_counters();
	switch (caps->kind) {
	case DRY_LBR_MODEL_SPECIFIC:
		if (caps->control_bits)
			write_register(DRY_LBR_SELECT, filter);
		write_register(DRY_DEBUGCTL,
			       DRY_DEBUGCTL_LBR | some_of(DRY_DEBUGCTL_FREEZE_LBRS_ON_PMI));
		break;
	case DRY_LBR_ARCHITECTURAL:
		write_register(DRY_LBR_DEPTH, 8 << between(0, 2));
		write_register(DRY_LBR_CTL, (caps->control_bits ^ DRY_LBR_CTL_CALL_STACK) ^ filter);
		break;
	case DRY_LBR_AMD_V2:
		write_register(DRY_AMD_LBR_SELECT, filter);
		write_register(DRY_AMD_DEBUG_EXTENSION, DRY_AMD_LBR_ENABLE);
		break;
	default:
		write_register(DRY_AMD_DEBUG_EXTENSION, DRY_BRS_ONES | DRY_BRS_ENABLE);
		break;
	}
}

static const struct {
	enum dry_capability_id needs;
	void (*program)(void);
} units[] = {
	[SIM_PT] = { DRY_CAP_PT, legal_program_pt },
	[SIM_BTS] = { DRY_CAP_BTS, program_bts },
	[SIM_IBS] = { DRY_CAP_IBS, program_ibs },
	[SIM_ARC] = { DRY_CAP_ARC, program_arc },
	[SIM_COUNTERS] = { DRY_CAP_VENDOR, program_counters },
	[SIM_LBR] = { DRY_CAP_LBR, program_lbr },
	[SIM_PEBS] = { DRY_CAP_PEBS, program_pebs },
};

bool legal_has(const struct profile *profile, enum sim_unit_id unit)
{
	return unit < G_N_ELEMENTS(units) &&
	       dry_capability_get(&profile->core_types[0], units[unit].needs);
}

void legal_program(enum sim_unit_id unit)
{
	if (!legal_has(test.profile, unit))
		return;
	if (test.machine.architecture == SIM_ARCH_X86)
		write_register(DRY_X2APIC_LVT_PMI, NMI);
	units[unit].program();
}
