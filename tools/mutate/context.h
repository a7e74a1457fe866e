/* SPDX-License-Identifier: GPL-2.0-only */
/* What both modes share: the base and its results, and a mutant build for each thread. */
#ifndef DRYPMU_TOOLS_MUTATE_CONTEXT_H
#define DRYPMU_TOOLS_MUTATE_CONTEXT_H

#include "tools/common/suite_options.h"
#include "tools/compare/instance.h"
#include "tools/mutate/mutant_build.h"

struct mutate_context {
	const struct suite_options *options;
	/* A folder in the cache that goes when drypmu ends in any way, Ctrl-C and SIGKILL included.
	 */
	struct work *scratch;
	struct temp_cleaner *temp_cleaner;
	struct kernel_build *build; /* with the user's patches, if any */
	struct instance *base;
	GPtrArray *mutant_builds;
};

/* Builds the base and runs its cases, unless their results are cached. */
struct mutate_context *mutate_context_new(const struct suite_options *options,
					  const struct plan *plan, GError **error);
void mutate_context_free(struct mutate_context *context);

typedef struct mutate_context MutateContext;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MutateContext, mutate_context_free)

/* Prints the kernel and the seed, with which every report starts. */
void mutate_print_heading(const struct mutate_context *context);

struct tasks {
	const char *phase; /* for the progress line */
	unsigned int count;
	/* In any thread. A failure stops all further tasks. */
	bool (*run)(void *data, unsigned int index, struct mutant_build *mutant_build,
		    GError **error);
	/* In the main thread and in order. It may print. May be NULL. */
	void (*finish)(void *data, unsigned int index);
	void *data;
};

bool mutate_run_tasks(struct mutate_context *context, const struct tasks *tasks, GError **error);

#endif
