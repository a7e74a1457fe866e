/* SPDX-License-Identifier: GPL-2.0-only */
/* What a job is made from: a trial, a seed and what to observe. Running it gives a transcript. */
#ifndef DRYPMU_TOOLS_COMPARE_JOB_SPEC_H
#define DRYPMU_TOOLS_COMPARE_JOB_SPEC_H

#include "conformance/suite/pool.h"
#include "tools/compare/transcript.h"

struct job_spec {
	const struct trial *trial;
	uint64_t seed;
	struct observation observation;
};

void job_spec_fill_job(const struct job_spec *spec, struct job *job);
/* A hash of all that its job holds. Free it with g_free(). */
char *job_spec_key(const struct job_spec *spec);

/* Returns a transcript for each of @specs. With @counting, the progress line counts them. */
GPtrArray *job_specs_run(struct pool *pool, const GArray *specs, bool counting);

#endif
