/* SPDX-License-Identifier: GPL-2.0-only */
/* What an Intel core has: from its enumeration, and where that is silent from its model number. */
#ifndef DRYPMU_TOOLS_REGEN_CORE_HARDWARE_H
#define DRYPMU_TOOLS_REGEN_CORE_HARDWARE_H

#include "tools/regen/core/x86.h"

/* Each line of cores is oldest first. A core that changes nothing here has its forerunner's name.
 */
enum design {
	UNKNOWN_DESIGN,
	PENRYN,
	NEHALEM,
	WESTMERE,
	SANDY_BRIDGE_EP,
	IVY_BRIDGE,
	HASWELL,
	SKYLAKE,
	ICE_LAKE,
	GOLDEN_COVE,
	LION_COVE,

	SILVERMONT,
	GOLDMONT,
	GOLDMONT_PLUS,
	TREMONT,
	GRACEMONT,
	CRESTMONT,
	DESIGNS
};

/* Ties the copy of a case to one model. */
enum design design_of(struct draft *draft);
unsigned int model_of(struct draft *draft);

static inline bool is_big_since(enum design design, enum design first)
{
	return design >= first && design < SILVERMONT;
}

/* A leaf that no capability covers. This too ties the copy to one model. */
uint64_t model_cpuid(struct draft *draft, const char *leaf, enum cpuid_register reg);

/* Sets of counters are laid out as in the global control. */
#define GENERAL_BITS BITS(31, 0)
#define FIXED_BITS BITS(47, 32)
#define FIXED_SET(map) bits_place(map, FIXED_BITS)

/* Those in leaf 0AH, and all that this type of core has. */
uint64_t shared_counters(struct draft *draft);
uint64_t own_counters(struct draft *draft);
uint64_t reloadable_counters(struct draft *draft);
uint64_t arch_pebs_counters(struct draft *draft);

bool has_metrics(struct draft *draft);
bool has_tsx(struct draft *draft);

/* PEBS that writes to the debug store. */
bool has_ds_pebs(struct draft *draft);

/* The bits at which a bank with the members @present begins, ends or has a gap; below @limit. */
uint64_t edges_of(uint64_t present, unsigned int limit);

/* The name in sysfs of the PMU of the first core type. */
const char *first_pmu(struct draft *draft);

#endif
