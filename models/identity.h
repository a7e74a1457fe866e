/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What one logical CPU says about itself: CPUID, the MSRs that enumerate features, and errata. */
#ifndef DRYPMU_MODELS_IDENTITY_H
#define DRYPMU_MODELS_IDENTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DRY_MAX_LEAVES 48
#define DRY_MAX_CONSTANT_MSRS 16

#define DRY_MSR_PLATFORM_INFO 0xce
#define DRY_MSR_VMX_MISC 0x485

enum dry_cpuid_register {
	DRY_EAX,
	DRY_EBX,
	DRY_ECX,
	DRY_EDX,
};

/* Only errata that a driver has to work around. */
enum dry_erratum {
	DRY_ERRATUM_BDM106, /* PT-GP-23 */
	DRY_ERRATUM_TGL052, /* PT-BUG-08; also listed as ADL037 and RPL017 */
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
