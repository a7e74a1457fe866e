/* SPDX-License-Identifier: GPL-2.0-only */
/* What cases refer to: the rules, CPU profiles and known findings of a vectors/ folder. */
#ifndef DRYPMU_CONFORMANCE_INPUT_CATALOG_H
#define DRYPMU_CONFORMANCE_INPUT_CATALOG_H

#include "conformance/input/finding.h"
#include "conformance/input/profile.h"
#include "conformance/input/rule.h"

struct catalog {
	char *data_dir;	     /* holds vectors/ */
	GArray *rules;	     /* struct rule */
	GArray *findings;    /* struct finding */
	GPtrArray *profiles; /* those of vectors/cpus/, in model order */
	GPtrArray *user_profiles;
	struct profile_tables tables;
	GPtrArray *documents;
};

struct catalog *catalog_load(const char *data_dir, GError **error);
void catalog_free(struct catalog *catalog);

/* The profile with this name, or else in this file. The catalog owns it. */
const struct profile *catalog_profile(struct catalog *catalog, const char *argument,
				      GError **error);
/* NULL-ended. The caller frees the array, but not the names, with g_free(). */
const char **catalog_profile_names(const struct catalog *catalog);

/* Is a command-line argument that could be a name meant as a file? */
bool catalog_is_file(const char *argument);

#endif
