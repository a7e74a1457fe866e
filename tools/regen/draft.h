/* SPDX-License-Identifier: GPL-2.0-only */
/* One copy of a case while its steps are being written. */
#ifndef DRYPMU_TOOLS_REGEN_DRAFT_H
#define DRYPMU_TOOLS_REGEN_DRAFT_H

#include <cJSON.h>
#include <stdint.h>

#include "tools/regen/profile.h"

enum {
	MAX_CAPABILITIES = 64
};

struct draft {
	const struct profile *profile; /* as it is before a variant alters it */
	uint64_t values[MAX_CAPABILITIES];
	uint64_t asked;		    /* a bit for each capability that the steps depend on */
	const char *kernel_feature; /* without which the case is skipped, or NULL */
	cJSON *steps;
};

/* Returns a capability and notes that it was read, so that the case's selector includes it. */
uint64_t draft_ask(struct draft *draft, unsigned int capability);

/* Appends a step whose first member is @key: @value, and returns it for further members. */
cJSON *draft_step(struct draft *draft, const char *key, cJSON *value);

/* A "0x..." string, unless it is a single digit. */
cJSON *json_hex(uint64_t value);
cJSON *json_decimal(uint64_t value);

#endif
