/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What one logical CPU says about itself: CPUID, the MSRs that enumerate features, and errata. */
#ifndef DRYPMU_MODELS_IDENTITY_H
#define DRYPMU_MODELS_IDENTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DRY_MAX_LEAVES 48
#define DRY_MAX_CONSTANT_MSRS 18

#define DRY_MSR_PLATFORM_INFO 0xce
#define DRY_MSR_MISC_ENABLE 0x1a0
#define DRY_PERF_CAPABILITIES 0x345
#define DRY_MSR_VMX_MISC 0x485
/* An ARC core has no CPUID, and its build registers stand among the MSRs. */
#define DRY_ARC_PCT_BUILD 0xf5
#define DRY_ARC_CC_BUILD 0xf6

/* CPUID.0:EBX. */
#define DRY_VENDOR_INTEL 0x756e6547
#define DRY_VENDOR_AMD 0x68747541

enum dry_cpuid_register {
	DRY_EAX,
	DRY_EBX,
	DRY_ECX,
	DRY_EDX,
};

/* Only errata and quirks that a driver has to work around. */
enum dry_erratum {
	DRY_ERRATUM_BDM106,	      /* PT-GP-23 */
	DRY_ERRATUM_TGL052,	      /* PT-BUG-08; also listed as ADL037 and RPL017 */
	DRY_ERRATUM_PAUSED_BY_PT,     /* BTS-EN-05 */
	DRY_ERRATUM_420,	      /* IBS-BUG-01 */
	DRY_ERRATUM_718,	      /* IBS-BUG-03 */
	DRY_ERRATUM_1197,	      /* IBS-BUG-05 */
	DRY_ERRATUM_1238,	      /* IBS-BUG-06 */
	DRY_ERRATUM_1293,	      /* IBS-BUG-07 */
	DRY_ERRATUM_COUNT_NEEDS_EDGE, /* IBS-FE-09 */
};

struct dry_leaf {
	uint32_t leaf;
	uint32_t subleaf;
	uint32_t value[4];
};

struct dry_constant_msr {
	uint32_t address;
	uint64_t value;
};

/* All zero is a valid, empty identity. */
struct dry_identity {
	struct dry_leaf leaves[DRY_MAX_LEAVES];
	size_t leaf_count;
	struct dry_constant_msr msrs[DRY_MAX_CONSTANT_MSRS];
	size_t msr_count;
	uint32_t errata; /* a bit for each enum dry_erratum */
	uint32_t board;	 /* what no register tells: the capabilities from DRY_FROM_BOARD */
};

/* What the CPUID instruction returns. A leaf that the identity lacks reads as zeros. */
void dry_cpuid(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf,
	       uint32_t value[4]);
/* The leaf's four registers, added as zeros if absent. NULL if there is no room. */
uint32_t *dry_identity_edit_leaf(struct dry_identity *identity, uint32_t leaf, uint32_t subleaf);

/* False if the identity has no such MSR. */
bool dry_identity_msr(const struct dry_identity *identity, uint32_t address, uint64_t *value);
/* The MSR's value, added as zero if absent. NULL if there is no room. */
uint64_t *dry_identity_edit_msr(struct dry_identity *identity, uint32_t address);

#endif
