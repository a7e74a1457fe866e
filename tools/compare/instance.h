/* SPDX-License-Identifier: GPL-2.0-only */
/* A kernel that is built and ready to run cases: a base, a mutant, or one point of a series. */
#ifndef DRYPMU_TOOLS_COMPARE_INSTANCE_H
#define DRYPMU_TOOLS_COMPARE_INSTANCE_H

#include "tools/common/launcher.h"
#include "tools/compare/baseline.h"
#include "tools/compare/plan.h"

struct instance {
	const struct kernel_build *build;
	struct runner_launcher launcher;
	unsigned int jobs;
	struct pool *pool;
	struct locator *sites;
	struct baseline *baseline; /* NULL unless its transcripts are kept for later runs */
	GMutex lock;		   /* mutants share their base, in threads */

	/* Both are NULL until it has run a whole plan. */
	const struct plan *plan;
	GPtrArray *transcripts; /* for each of its trials, with a digest */
};

/* @build has to outlast it. */
struct instance *instance_new(const struct kernel_build *build, unsigned int jobs);
void instance_free(struct instance *instance);

/* Fills in the transcripts of a base, and runs only the cases that this build has not run yet. */
void instance_run_as_base(struct instance *instance, const struct plan *plan);

/* These two may be called from any thread. Nothing has judged the outcomes. */
struct outcome *instance_read(struct instance *instance, const struct job_spec *spec,
			      const struct transcript *transcript);
/* A struct outcome for each of @count seeds from @seed on. */
GPtrArray *instance_run_seeds(struct instance *instance, const struct trial *trial, uint64_t seed,
			      unsigned int count);

/* That of the plan's trial @index, with its findings recognised. */
struct outcome *instance_outcome(struct instance *instance, guint index);

/* "file:line function" behind @message, or NULL. */
const char *instance_site(const struct instance *instance, const struct message *message);

#endif
