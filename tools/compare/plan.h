/* SPDX-License-Identifier: GPL-2.0-only */
/* What is the same for every kernel instance: the cases to run, and how. */
#ifndef DRYPMU_TOOLS_COMPARE_PLAN_H
#define DRYPMU_TOOLS_COMPARE_PLAN_H

#include "tools/common/suite_options.h"
#include "tools/compare/job_spec.h"

struct plan {
	struct selection *selection; /* that the trials point into */
	const GArray *findings;
	GArray *specs;	     /* struct job_spec: the driver cases, each asking for a digest */
	GPtrArray *profiles; /* struct profile: those that the trials use */
	uint64_t seed;
	unsigned int jobs;
};

/* The driver cases among those that @words name, or all: no patch can change a register case. */
struct plan *plan_new(const struct suite_options *options, struct catalog *catalog, char **words,
		      GError **error);
void plan_free(struct plan *plan);

typedef struct plan Plan;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

static inline const struct job_spec *plan_spec(const struct plan *plan, guint index)
{
	return &g_array_index(plan->specs, struct job_spec, index);
}

#endif
