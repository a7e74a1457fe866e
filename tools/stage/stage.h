/* SPDX-License-Identifier: GPL-2.0-only */
/* A kernel that is built and ready to run cases: a base, or one point of a series. */
#ifndef DRYPMU_TOOLS_STAGE_STAGE_H
#define DRYPMU_TOOLS_STAGE_STAGE_H

#include "tools/launcher.h"
#include "tools/stage/plan.h"
#include "tools/stage/transcript.h"

struct question {
	const struct trial *trial;
	uint64_t seed;
	struct watch watch;
};

struct stage {
	const struct plan *plan;
	struct kernel_build *build;
	struct runner_launcher launcher;
	struct pool *pool;
	struct judge judge;
	GPtrArray *transcripts; /* for each of the plan's trials, with a digest; NULL until run */
	GPtrArray *warnings;	/* of the compiler */
};

/* Takes @build over. */
struct stage *stage_new(const struct plan *plan, struct kernel_build *build);
void stage_free(struct stage *stage);

void question_fill_job(const struct question *question, struct job *job);
/* A hash of all that its job holds. Free it with g_free(). */
char *question_key(const struct question *question);

/* Returns a transcript for each of @questions. @pool is the stage's, or another for its runner. */
GPtrArray *stage_ask(struct pool *pool, const GArray *questions);

/* For each of the plan's trials, the question that fills @transcripts. */
GArray *stage_suite_questions(const struct stage *stage);

/* "file:line function" behind @remark, or NULL. */
const char *stage_site(const struct stage *stage, const struct remark *remark);

#endif
