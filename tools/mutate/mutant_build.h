/* SPDX-License-Identifier: GPL-2.0-only */
/* A private copy of a build, in which one changed kernel after another is made and run. */
#ifndef DRYPMU_TOOLS_MUTATE_MUTANT_BUILD_H
#define DRYPMU_TOOLS_MUTATE_MUTANT_BUILD_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

struct mutant_build {
	const struct kernel_build *build;
	struct work work;
	char *runner;
	unsigned int jobs;     /* how many cases it may run at once */
	GHashTable *originals; /* from the path of each file that is changed to its text */
};

enum mutant_build_result {
	MUTANT_BUILD_BUILT,
	MUTANT_BUILD_SAME_CODE,
	MUTANT_BUILD_DOES_NOT_COMPILE,
	MUTANT_BUILD_TROUBLE, /* an error that is not the change's fault */
};

/* @build is a plain one. The files go with @scratch. */
struct mutant_build *mutant_build_new(const struct work *scratch, unsigned int number,
				      const struct kernel_build *build, GError **error);
void mutant_build_free(void *mutant_build);

/*
 * Takes back the last change, and builds with @texts, a table from the paths of files that exist
 * to their new text. The last two results set @error.
 */
enum mutant_build_result mutant_build_make(struct mutant_build *mutant_build, GHashTable *texts,
					   GError **error);

#endif
