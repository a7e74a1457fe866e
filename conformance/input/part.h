/* SPDX-License-Identifier: GPL-2.0-only */
/* Vendor, family and model, and the members by which an entry of a table names such parts. */
#ifndef DRYPMU_CONFORMANCE_INPUT_PART_H
#define DRYPMU_CONFORMANCE_INPUT_PART_H

#include "conformance/input/shape.h"
#include "models/identity.h"

/* With the extended fields added in. All zero for a CPU without CPUID. */
struct part {
	uint32_t vendor; /* CPUID.0:EBX */
	uint32_t family, model, stepping;
};

struct part part_of(const struct dry_identity *identity);

/* The members "vendor", "family" and "models", which lists numbers and [first, last] ranges. */
extern const struct shape shape_vendor, shape_family, shape_models;

/* Rejects an @entry that has "models" without "family", or "family" without "vendor". */
bool part_check_entry(const cJSON *entry, struct json_problem *problem);
/* Does @identity meet those of the three members that @entry has? */
bool part_matches(const struct dry_identity *identity, const cJSON *entry);

#endif
