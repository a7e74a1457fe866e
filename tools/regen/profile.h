/* SPDX-License-Identifier: GPL-2.0-only */
/* CPU profiles, read without the help of the models' loader. */
#ifndef DRYPMU_TOOLS_REGEN_PROFILE_H
#define DRYPMU_TOOLS_REGEN_PROFILE_H

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum cpuid_register {
	EAX,
	EBX,
	ECX,
	EDX
};

struct profile {
	const char *name;
	cJSON *json;
	struct profile *second_type; /* the same part as a hybrid's CPUs 2 and 3 see it; or NULL */
};

/*
 * The struct profile of each JSON file in @folder, oldest part first, so that adding a new part
 * leaves alone the cases that are named after an old one. NULL on bad input.
 */
GPtrArray *profiles_load(const char *folder, GError **error);

/* What a profile leaves out reads as 0. */
uint64_t profile_cpuid(const struct profile *profile, const char *leaf, enum cpuid_register reg);
uint64_t profile_msr(const struct profile *profile, const char *address);
uint64_t profile_board(const struct profile *profile, const char *capability);
bool profile_has_erratum(const struct profile *profile, const char *id);

#endif
