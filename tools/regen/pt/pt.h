/* SPDX-License-Identifier: GPL-2.0-only */
/* Intel PT's capabilities, and the tables of its three areas. */
#ifndef DRYPMU_TOOLS_REGEN_PT_PT_H
#define DRYPMU_TOOLS_REGEN_PT_PT_H

#include "tools/regen/unit.h"

enum pt_capability {
	CAP_PT,
	CAP_MAX_SUBLEAF,
	CAP_CR3_FILTER,
	CAP_PSB_CYC,
	CAP_IP_FILTER,
	CAP_MTC,
	CAP_PTWRITE,
	CAP_POWER_EVENTS,
	CAP_PRESERVE,
	CAP_EVENT_TRACE,
	CAP_TNT_DISABLE,
	CAP_TOPA,
	CAP_TOPA_MULTI,
	CAP_SINGLE_RANGE,
	CAP_FABRIC,
	CAP_LIP,
	CAP_RANGES,
	CAP_MTC_PERIODS,
	CAP_CYC_THRESHOLDS,
	CAP_PSB_PERIODS,
	CAP_IN_VMX,
	CAP_BDM106,
	CAP_PHYSICAL_BITS,
	CAP_LINEAR_BITS,
	CAP_BASE_RATIO,
	CAP_TSC_NUMERATOR,
	CAP_TSC_DENOMINATOR,
	CAP_VENDOR,
	CAP_COUNT
};

/* For a family's @needs. */
#define NEEDS_X86 BIT(CAP_VENDOR)
#define NEEDS_PT BIT(CAP_PT)
#define NEEDS_TOPA (NEEDS_PT | BIT(CAP_TOPA))
#define NEEDS_CR3_FILTER (NEEDS_PT | BIT(CAP_CR3_FILTER))
#define NEEDS_IP_FILTER (NEEDS_PT | BIT(CAP_IP_FILTER))

extern const struct family pt_gp_families[], pt_register_families[], pt_caps_families[];

#endif
