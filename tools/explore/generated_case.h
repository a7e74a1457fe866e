/* SPDX-License-Identifier: GPL-2.0-only */
/* A case that was made up, and where it runs. */
#ifndef DRYPMU_TOOLS_EXPLORE_GENERATED_CASE_H
#define DRYPMU_TOOLS_EXPLORE_GENERATED_CASE_H

#include "conformance/harness/pmu.h"
#include "conformance/input/profile.h"

struct generated_case {
	cJSON *json; /* its "machine", if any, and its "steps" */
	const struct profile *profile;
	uint64_t seed;
};

/* Takes @json over. */
struct generated_case *generated_case_new(cJSON *json, const struct profile *profile,
					  uint64_t seed);
struct generated_case *generated_case_copy(const struct generated_case *generated_case);
void generated_case_free(void *generated_case);
/* Is each part as the loader of vectors wants it? Which names exist is for case_state.h to say. */
bool generated_case_has_shape(const struct generated_case *generated_case);
/* That of the first event that it opens on a driver, or else the core counters. */
const struct pmu *generated_case_pmu(const struct generated_case *generated_case);

uint64_t profile_capability(const struct profile *profile, enum dry_capability_id id);
bool profile_has_pmu(const struct profile *profile, const struct pmu *pmu);
/* The PMU that serves generic events. */
const struct pmu *profile_counters(const struct profile *profile);

#endif
