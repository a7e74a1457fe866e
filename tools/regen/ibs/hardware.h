/* SPDX-License-Identifier: GPL-2.0-only */
/* What the rules allow in the IBS MSRs. */
#ifndef DRYPMU_TOOLS_REGEN_IBS_HARDWARE_H
#define DRYPMU_TOOLS_REGEN_IBS_HARDWARE_H

#include "tools/regen/ibs/ibs.h"
#include "tools/regen/msr.h"

enum ibs_register {
	FETCH_CTL,
	FETCH_LINADDR,
	FETCH_PHYSADDR,
	OP_CTL,
	OP_RIP,
	OP_DATA,
	OP_DATA2,
	OP_DATA3,
	DC_LINADDR,
	DC_PHYSADDR,
	IBS_CTL,
	BR_TARGET,
	FETCH_EXTD_CTL,
	OP_DATA4,
	OP_CTL2,
	FETCH_CTL2,
	REGISTER_COUNT
};

/* IBS-FE-01, IBS-FE-02. */
#define FETCH_MAX_CNT BITS(15, 0)
#define FETCH_CNT BITS(31, 16)
#define FETCH_EN BIT(48)
#define FETCH_VAL BIT(49)
#define FETCH_RAND_EN BIT(57)
#define FETCH_L3_MISS_ONLY BIT(59)

/* IBS-OP-01, IBS-OP-15. */
#define OP_MAX_CNT BITS(15, 0)
#define OP_L3_MISS_ONLY BIT(16)
#define OP_EN BIT(17)
#define OP_VAL BIT(18)
#define OP_CNT_CTL BIT(19)
#define OP_MAX_CNT_EXT BITS(26, 20)
#define OP_CUR_CNT BITS(58, 32)

/* IBS-OP-02. */
#define OP_CUR_CNT_EXT BITS(58, 52)

extern const struct msr ibs_msrs[REGISTER_COUNT];

bool ibs_register_exists(struct draft *draft, enum ibs_register reg);

/* Those of @fields that the part has in @reg, which is a control MSR of an engine. */
uint64_t ibs_present_fields(struct draft *draft, enum ibs_register reg, uint64_t fields);

#endif
