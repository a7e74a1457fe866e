// SPDX-License-Identifier: GPL-2.0-only
/* Any setting that the PT-GP and PT-ERR rules allow, except FabricEn: its output goes nowhere. */
#include <string.h>

#include "conformance/unit/properties/legal.h"

#define MOST_TABLES 2
#define MOST_ENTRIES 3
/* Regions lie this far apart, after the tables. It is the largest size too. */
#define REGION_SPACING UINT64_C(0x4000)

/* One of the encodings that @map permits. Low ones are favoured, since they act more often. */
static uint64_t encoding(uint64_t field, enum dry_capability_id map)
{
	const uint64_t permitted = capability(map);
	unsigned int n = one_in(2) ? 0 : between(0, 15);

	while (!(permitted >> n & 1))
		n = (n + 1) % 16;
	return dry_set_bits(0, field, n);
}

static uint64_t choose_packets(void)
{
	uint64_t ctl = some_of(DRY_CTL_TSC_EN | DRY_CTL_DIS_RETC);

	ctl |= one_in(2) ? DRY_CTL_OS | DRY_CTL_USER : some_of(DRY_CTL_OS | DRY_CTL_USER);
	if (capability(DRY_CAP_PT_BDM106) || !one_in(8))
		ctl |= DRY_CTL_BRANCH_EN;
	ctl |= some_if(DRY_CAP_PT_PTWRITE, DRY_CTL_PTW_EN | DRY_CTL_FUP_ON_PTW);
	ctl |= some_if(DRY_CAP_PT_POWER_EVENTS, DRY_CTL_PWR_EVT_EN);
	ctl |= some_if(DRY_CAP_PT_PSB_PMI_PRESERVE, DRY_CTL_INJECT_PSB_PMI);
	if (one_in(4)) {
		ctl |= some_if(DRY_CAP_PT_EVENT_TRACE, DRY_CTL_EVENT_EN);
		ctl |= some_if(DRY_CAP_PT_TNT_DISABLE, DRY_CTL_DIS_TNT);
	}
	if (capability(DRY_CAP_PT_MTC)) {
		ctl |= some_of(DRY_CTL_MTC_EN);
		ctl |= encoding(DRY_CTL_MTC_FREQ, DRY_CAP_PT_MTC_PERIODS);
	}
	if (capability(DRY_CAP_PT_PSB_CYC)) {
		ctl |= some_of(DRY_CTL_CYC_EN);
		ctl |= encoding(DRY_CTL_CYC_THRESH, DRY_CAP_PT_CYC_THRESHOLDS);
		ctl |= encoding(DRY_CTL_PSB_FREQ, DRY_CAP_PT_PSB_PERIODS);
	}
	return ctl;
}

/* A whole function: PT-EN-07 leaves open what happens at an edge that no branch crosses. */
static uint64_t program_range(unsigned int n)
{
	const char *name = sim_function_names[between(0, SIM_FUNCTIONS - 1)];
	const struct sim_extent function = sim_program_function(&test.machine.program, name);
	const uint64_t start = (one_in(2) ? SIM_KERNEL_BASE : SIM_USER_BASE) + function.offset;

	write_register(DRY_RTIT_ADDR_A(n), start);
	write_register(DRY_RTIT_ADDR_B(n), start + function.size - 1);
	return dry_set_bits(0, DRY_CTL_ADDR_CFG(n), one_in(4) ? DRY_RANGE_STOP : DRY_RANGE_FILTER);
}

static uint64_t program_filters(void)
{
	uint64_t ctl = 0;

	if (capability(DRY_CAP_PT_IP_FILTER))
		for (unsigned int n = 0; n < capability(DRY_CAP_PT_ADDRESS_RANGES); n++)
			if (one_in(4))
				ctl |= program_range(n);
	if (capability(DRY_CAP_PT_CR3_FILTER) && one_in(4)) {
		write_register(DRY_RTIT_CR3_MATCH, LEGAL_CR3(between(1, LEGAL_SPACES)));
		ctl |= DRY_CTL_CR3_FILTER;
	}
	return ctl;
}

static void point_output(uint64_t base, uint64_t mask_or_index, uint64_t size)
{
	const uint64_t offset = size - between(1, MIN(size, 1024));

	write_register(DRY_RTIT_OUTPUT_BASE, base);
	write_register(DRY_RTIT_OUTPUT_MASK_PTRS,
		       dry_set_bits(mask_or_index, DRY_PTRS_OUTPUT_OFFSET, offset));
}

/* PT-OUT-03, PT-BUG-08. */
static void program_single_range(void)
{
	const uint64_t size = DRY_BIT(between(7, capability(DRY_CAP_PT_TGL052) ? 12 : 14));

	point_output(test.machine.memory.base + REGION_SPACING, size - 1, size);
}

/* A ring of tables: PT-TOPA-01, PT-TOPA-03, PT-TOPA-10. */
static void program_topa(void)
{
	const struct sim_memory *memory = &test.machine.memory;
	const bool many = capability(DRY_CAP_PT_TOPA_MULTI);
	const uint64_t tables = many ? between(1, MOST_TABLES) : 1;
	const unsigned int count = many ? between(1, MOST_ENTRIES) : 1;
	const unsigned int index = between(0, count - 1);
	uint64_t region = memory->base, entries[MOST_ENTRIES + 1] = { 0 };

	/* The tables are written last to first, so that @entries is left holding the first. */
	for (uint64_t table = tables; table--;) {
		for (unsigned int n = 0; n < count; n++) {
			region += REGION_SPACING;
			entries[n] = dry_set_bits(region, DRY_TOPA_SIZE, between(0, 2));
			entries[n] |= some_of(DRY_TOPA_INT);
			entries[n] |= one_in(6) ? DRY_TOPA_STOP : 0;
		}
		entries[count] =
			(memory->base + (table + 1) % tables * SIM_PAGE_SIZE) | DRY_TOPA_END;
		memcpy(memory->bytes + table * SIM_PAGE_SIZE, entries, sizeof(entries));
	}
	point_output(memory->base, dry_set_bits(0, DRY_PTRS_MASK_OR_INDEX, index),
		     (uint64_t)SIM_PAGE_SIZE << dry_get_bits(entries[index], DRY_TOPA_SIZE));
}

/* PT-PSB-03, PT-PSB-09. */
static uint64_t choose_status(void)
{
	const uint64_t status = some_if(DRY_CAP_PT_PSB_PMI_PRESERVE,
					DRY_STATUS_PEND_PSB | DRY_STATUS_PEND_TOPA_PMI);

	if (!capability(DRY_CAP_PT_PSB_CYC) || one_in(2))
		return status;
	return dry_set_bits(status, DRY_STATUS_PACKET_BYTE_CNT, between(1, 2500));
}

void legal_program_pt(void)
{
	uint64_t ctl = choose_packets();

	write_register(DRY_RTIT_CTL, dry_pt_peek(&test.cpu->pt, DRY_RTIT_CTL) & ~DRY_CTL_TRACE_EN);
	write_register(DRY_RTIT_STATUS, choose_status());
	ctl |= program_filters();
	if (capability(DRY_CAP_PT_SINGLE_RANGE) && (!capability(DRY_CAP_PT_TOPA) || one_in(3))) {
		program_single_range();
	} else {
		program_topa();
		ctl |= DRY_CTL_TOPA;
	}
	write_register(DRY_RTIT_CTL, ctl | (one_in(16) ? 0 : DRY_CTL_TRACE_EN));
}
