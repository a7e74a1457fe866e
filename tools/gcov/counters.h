/* SPDX-License-Identifier: GPL-2.0-only */
/* A temporary folder to which the cases of one run add their gcov counts. */
#ifndef DRYPMU_TOOLS_GCOV_COUNTERS_H
#define DRYPMU_TOOLS_GCOV_COUNTERS_H

#include "tools/common/launcher.h"
#include "tools/gcov/counts.h"

struct counters {
	const struct kernel_build *build;
	GPtrArray *objects; /* every struct object of the build */

	/* private */
	char *gcov;
	char *folder;
	struct temp_cleaner *temp_cleaner;
	char *written; /* in it, for the runners */
	char *staged;  /* in it, for gcov, and out of the runners' reach */
	char *settings[4];
};

/*
 * @build, which is not a plain one, must outlive the result. With @by_case, the counts of each
 * case, summed over its profiles, are kept apart. Fails unless the compiler is gcc.
 */
struct counters *counters_new(const struct kernel_build *build, bool by_case, GError **error);
/* Removes the folder. */
void counters_free(struct counters *counters);

typedef struct counters Counters;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counters, counters_free)

/* For runners whose cases are to count. Points into @counters. */
struct runner_launcher counters_launcher(const struct counters *counters);

/* The one measured file whose path ends in @end. The result points into @counters. */
const char *counters_find_file(const struct counters *counters, const char *end, GError **error);

/* All the counts so far as one block, and back into counters of the same build that have none. */
GBytes *counters_export(const struct counters *counters);
bool counters_import(const struct counters *counters, GBytes *block, GError **error);

/* A hash that two cases share if their counts in @objects are equal. Free it with g_free(). */
char *counters_hash(const struct counters *counters, const GPtrArray *objects, const char *id);

/* What gcov makes of the counts of @objects. @id is NULL unless they are kept by case. */
struct counts *counters_read(const struct counters *counters, const GPtrArray *objects,
			     const char *id, GError **error);

#endif
