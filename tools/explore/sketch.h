/* SPDX-License-Identifier: GPL-2.0-only */
/* A case that was made up, and where it runs. */
#ifndef DRYPMU_TOOLS_EXPLORE_SKETCH_H
#define DRYPMU_TOOLS_EXPLORE_SKETCH_H

#include "conformance/input/profile.h"
#include "models/capability.h"

/* In the order of vector_units. */
enum unit {
	UNIT_PT,
	UNIT_BTS,
	UNIT_IBS,
	UNIT_ARC,
	UNIT_CORE,
	UNIT_COUNT,
};

struct sketch {
	cJSON *json; /* its "machine", if any, and its "steps" */
	const struct profile *profile;
	uint64_t seed;
};

/* Takes @json over. */
struct sketch *sketch_new(cJSON *json, const struct profile *profile, uint64_t seed);
struct sketch *sketch_copy(const struct sketch *sketch);
void sketch_free(void *sketch);
/* Is each part as the loader of vectors wants it? Which names exist is for scene.h to say. */
bool sketch_has_shape(const struct sketch *sketch);
/* That of the first event that it opens on one of the four drivers, or else the core. */
enum unit sketch_unit(const struct sketch *sketch);

uint64_t profile_capability(const struct profile *profile, enum dry_capability_id id);
bool profile_has_unit(const struct profile *profile, enum unit unit);

/* A new value, from JSON in which ' stands for ". */
cJSON *json_make(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Likewise a member of @object. */
void json_put(cJSON *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Lists each value within @json, outermost first. */
GPtrArray *json_flatten(const cJSON *json);
/* Is @value a number that says how much, where a little more or less is as valid? */
bool json_is_amount(const cJSON *value);

#endif
