/* SPDX-License-Identifier: GPL-2.0-only */
/* A CPU profile: vectors/cpus/NAME.json, the user's own file of that form, or a raw dump. */
#ifndef DRYPMU_CONFORMANCE_INPUT_PROFILE_H
#define DRYPMU_CONFORMANCE_INPUT_PROFILE_H

#include "conformance/input/document.h"
#include "models/identity.h"

#define PROFILE_CORE_TYPES 2

struct profile {
	const char *name;
	const char *about;
	const char *argument; /* what --cpu takes to get this profile */
	/* With the assumed values. The same twice, unless it is a hybrid. */
	struct dry_identity core_types[PROFILE_CORE_TYPES];
	char *path;
	struct document *document; /* NULL for a dump */
};

/* The contents of vectors/assumed.json and vectors/errata.json. */
struct profile_tables {
	const cJSON *assumed;
	const cJSON *errata;
};

struct profile *profile_load(const char *path, const struct profile_tables *tables, GError **error);
void profile_free(struct profile *profile);

cJSON *profile_schema(void);

/* Model order: by family, model and stepping, then by name. Parts without CPUID come last. */
int profile_compare(const struct profile *a, const struct profile *b);

#endif
