/* SPDX-License-Identifier: GPL-2.0-only */
/* The files to mutate: what may be changed in each, and which cases reach it. */
#ifndef DRYPMU_TOOLS_MUTATE_TARGET_H
#define DRYPMU_TOOLS_MUTATE_TARGET_H

#include "tools/gcov/counts.h"
#include "tools/gcov/objects.h"
#include "tools/gcov/outline.h"
#include "tools/mutate/context.h"
#include "tools/mutate/mutation.h"

/* What the user asks to have mutated: NAME, NAME:LINE or NAME:FIRST-LAST. */
struct source {
	char *name;		 /* a driver, or the end of a path */
	struct line_range lines; /* zeroed for the whole file */
};

/* A struct source for each of @words, or NULL. */
GArray *sources_parse(char **words, GError **error);

struct target {
	char *path, *source;
	struct outline *outline;
	GArray *mutations; /* struct mutation: in code that is compiled, and that the patches add */
	bool narrowed;	   /* to the lines that the user named */
	const struct file_counts *counted; /* only to tell which lines gcov counts */
	/* For each struct vector_case, a string with '1' for each such line that it runs. */
	GHashTable *reach;
};

struct targets {
	GPtrArray *list; /* struct target; each has mutations, and there is at least one */
	struct counts *counts;
};

/*
 * @sources is of struct source; none means the four drivers, or all that the patches change. This
 * needs a build that counts lines.
 */
struct targets *targets_new(const struct mutate_context *context, const GArray *sources,
			    GError **error);
void targets_free(struct targets *targets);

/* A new set of each struct vector_case that may run the statement. */
GHashTable *target_cases(const struct target *target, const struct mutation *mutation);

#endif
