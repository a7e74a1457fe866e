/* SPDX-License-Identifier: GPL-2.0-only */
/* What the manual allows in the RTIT MSRs. */
#ifndef DRYPMU_TOOLS_REGEN_PT_HARDWARE_H
#define DRYPMU_TOOLS_REGEN_PT_HARDWARE_H

#include "tools/regen/msr.h"
#include "tools/regen/pt/pt.h"

enum {
	MAX_RANGES = 4,
	MAX_ENCODINGS = 16
};

enum rtit_register {
	RTIT_CTL,
	RTIT_STATUS,
	RTIT_BASE,
	RTIT_MASK_PTRS,
	RTIT_CR3_MATCH,
	RTIT_ADDR0_A,
	RTIT_COUNT = RTIT_ADDR0_A + 2 * MAX_RANGES
};

enum ctl_field {
	TRACE_EN,
	CYC_EN,
	OS,
	USER,
	PWR_EVT_EN,
	FUP_ON_PTW,
	FABRIC_EN,
	CR3_FILTER,
	TOPA,
	MTC_EN,
	TSC_EN,
	DIS_RETC,
	PTW_EN,
	BRANCH_EN,
	MTC_FREQ,
	CYC_THRESH,
	PSB_FREQ,
	EVENT_EN,
	ADDR0_CFG,
	DIS_TNT = ADDR0_CFG + MAX_RANGES,
	INJECT_PSB_PMI,
	CTL_FIELD_COUNT
};

enum status_field {
	FILTER_EN,
	CONTEXT_EN,
	TRIGGER_EN,
	ERROR,
	STOPPED,
	PEND_PSB,
	PEND_TOPA_PMI,
	PACKET_BYTE_CNT,
	STATUS_FIELD_COUNT
};

extern const struct msr rtit[RTIT_COUNT];
extern const struct field ctl_fields[], status_fields[];

#define CTL(field) (ctl_fields[field].mask)
#define STATUS(field) (status_fields[field].mask)

/* Always reads as ones in MASK_PTRS (PT-REG-07). */
#define LOWER_MASK BITS(6, 0)

/* Both lie in the machine's low memory. */
#define TABLE_ADDRESS UINT64_C(0x40000000)
#define REGION_ADDRESS UINT64_C(0x40010000)

unsigned int usable_ranges(struct draft *draft);
bool register_exists(struct draft *draft, enum rtit_register reg);

/* Whether the fields of CTL that @fields touches may hold what they do in @value. */
bool ctl_allows(struct draft *draft, uint64_t value, uint64_t fields);

/* The CTL value that has the highest legal encoding in each field that @fields touches. */
uint64_t ctl_highest(struct draft *draft, uint64_t fields);

/* These add the steps that set up valid output, and return a CTL value that traces into it. */
uint64_t prepare_topa(struct draft *draft);
uint64_t prepare_single_range(struct draft *draft);

#endif
