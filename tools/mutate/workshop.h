/* SPDX-License-Identifier: GPL-2.0-only */
/* A private copy of a build, in which one changed kernel after another is made and run. */
#ifndef DRYPMU_TOOLS_MUTATE_WORKSHOP_H
#define DRYPMU_TOOLS_MUTATE_WORKSHOP_H

#include "tools/kernel/kernel.h"
#include "tools/mutate/scratch.h"

struct workshop {
	const struct kernel_build *build;
	struct work work;
	char *runner;
	unsigned int jobs;     /* how many cases it may run at once */
	GHashTable *originals; /* from the path of each file that is changed to its text */
};

enum workshop_result {
	WORKSHOP_BUILT,
	WORKSHOP_SAME_CODE,
	WORKSHOP_DOES_NOT_COMPILE,
	WORKSHOP_TROUBLE, /* which says nothing about the change */
};

/* @build is a plain one. The files go with @scratch. */
struct workshop *workshop_new(const struct scratch *scratch, unsigned int number,
			      const struct kernel_build *build, GError **error);
void workshop_free(void *workshop);

/*
 * Takes back the last change, and builds with @texts, a table from the paths of files that exist
 * to their new text. The last two results set @error.
 */
enum workshop_result workshop_build(struct workshop *workshop, GHashTable *texts, GError **error);

#endif
