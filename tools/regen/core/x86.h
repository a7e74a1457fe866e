/* SPDX-License-Identifier: GPL-2.0-only */
/* The capabilities that the core counters, PEBS and the branch records share. */
#ifndef DRYPMU_TOOLS_REGEN_CORE_X86_H
#define DRYPMU_TOOLS_REGEN_CORE_X86_H

#include "tools/regen/unit.h"

enum x86_capability {
	CAP_VERSION,
	CAP_EXTENDED_FAMILY,
	CAP_EXTENDED_MODEL,
	CAP_BASE_MODEL,
	CAP_HYBRID,
	CAP_CORE_TYPE,
	CAP_LINEAR_BITS,
	CAP_HLE,
	CAP_RTM,
	CAP_FORCE_ABORT,
	CAP_TOPA,
	CAP_GENERAL,
	CAP_WIDTH,
	CAP_FIXED,
	CAP_FIXED_WIDTH,
	CAP_FIXED_MAP,
	CAP_NO_ANY_THREAD,
	CAP_LEAF_23,
	CAP_UMASK2,
	CAP_EQ,
	CAP_OWN_GENERAL,
	CAP_OWN_FIXED,
	CAP_RELOADABLE,
	CAP_FULL_WIDTH,
	CAP_METRICS,
	CAP_METRICS_CLEAR,
	CAP_AMD_EXTENSION,
	CAP_AMD_V2,
	CAP_AMD_GENERAL,
	CAP_DS,
	CAP_PEBS_UNAVAILABLE,
	CAP_PEBS_FORMAT,
	CAP_BASELINE,
	CAP_PEBS_TO_PT,
	CAP_ARCH_PEBS,
	CAP_LBR_FORMAT,
	CAP_ARCH_LBR,
	CAP_LBR_DEPTHS,
	CAP_RING_FILTER,
	CAP_TYPE_FILTER,
	CAP_STACK_MODE,
	CAP_LBR_COUNTERS,
	CAP_AMD_LBR,
	CAP_AMD_LBR_DEPTH,
	CAP_BRS,
	CAP_COUNT
};

extern const struct capability x86_capabilities[CAP_COUNT + 1];

/* For a family's @needs. Intel's newest families are extended too, hence AMD_ONLY as well. */
#define NEEDS_INTEL BIT(CAP_VERSION)
#define NEEDS_AMD BIT(CAP_EXTENDED_FAMILY)
#define AMD_ONLY .excludes = BIT(CAP_VERSION)

/* The kernel feature of a case that needs Linux to know the very model. */
#define KNOWN_CPU "support_for_this_cpu"

#endif
