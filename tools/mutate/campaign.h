/* SPDX-License-Identifier: GPL-2.0-only */
/* What both modes share: the base and its results, and a mutant build for each thread. */
#ifndef DRYPMU_TOOLS_MUTATE_CAMPAIGN_H
#define DRYPMU_TOOLS_MUTATE_CAMPAIGN_H

#include "tools/common/suite_options.h"
#include "tools/compare/instance.h"
#include "tools/mutate/mutant_build.h"

struct campaign {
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
struct campaign *campaign_new(const struct suite_options *options, const struct plan *plan,
			      GError **error);
void campaign_free(struct campaign *campaign);

typedef struct campaign Campaign;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_free)

/* Prints the kernel and the seed, with which every report starts. */
void campaign_introduce(const struct campaign *campaign);

struct tasks {
	const char *phase; /* for the progress line */
	unsigned int count;
	/* In any thread. Failing ends the campaign. */
	bool (*run)(void *data, unsigned int index, struct mutant_build *mutant_build,
		    GError **error);
	/* In the main thread and in order. It may print. May be NULL. */
	void (*finish)(void *data, unsigned int index);
	void *data;
};

bool campaign_run(struct campaign *campaign, const struct tasks *tasks, GError **error);

#endif
