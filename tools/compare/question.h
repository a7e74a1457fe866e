/* SPDX-License-Identifier: GPL-2.0-only */
/* One run of a trial, whose answer is a transcript. */
#ifndef DRYPMU_TOOLS_COMPARE_QUESTION_H
#define DRYPMU_TOOLS_COMPARE_QUESTION_H

#include "conformance/suite/pool.h"
#include "tools/compare/transcript.h"

struct question {
	const struct trial *trial;
	uint64_t seed;
	struct observation observation;
};

void question_fill_job(const struct question *question, struct job *job);
/* A hash of all that its job holds. Free it with g_free(). */
char *question_key(const struct question *question);

/* Returns a transcript for each of @questions. With @counting, the progress line counts them. */
GPtrArray *questions_ask(struct pool *pool, const GArray *questions, bool counting);

#endif
