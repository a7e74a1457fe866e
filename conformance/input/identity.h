/* SPDX-License-Identifier: GPL-2.0-only */
/* CPUID leaves, MSRs, errata and board as JSON, as profiles spell them and jobs carry them. */
#ifndef DRYPMU_CONFORMANCE_INPUT_IDENTITY_H
#define DRYPMU_CONFORMANCE_INPUT_IDENTITY_H

#include "conformance/input/shape.h"
#include "models/identity.h"

/* The members "cpuid", "msrs", "errata" and "board". */
extern const struct shape shape_cpuid_leaves, shape_constant_msrs, shape_errata, shape_board;
/* A string that names a leaf, "0x1" or "0x7.0", and one that names an MSR, "0xce". */
extern const struct shape shape_leaf_name, shape_msr_name;

bool identity_has_leaf(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf);
bool identity_parse_leaf_name(const char *name, uint32_t *leaf, uint32_t *subleaf);
/* Lays those of the four members that @object has over @identity. Fails only for lack of room. */
bool identity_read(struct dry_identity *identity, const cJSON *object,
		   struct json_problem *problem);
/* Appends the object from which identity_read() rebuilds @identity. */
void identity_write(GString *out, const struct dry_identity *identity);

#endif
