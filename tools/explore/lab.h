/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs sketches on one runner. */
#ifndef DRYPMU_TOOLS_EXPLORE_LAB_H
#define DRYPMU_TOOLS_EXPLORE_LAB_H

#include "conformance/watch/edges.h"
#include "tools/explore/sketch.h"
#include "tools/launcher.h"

struct lab {
	const char *runner;
	struct runner_launcher launcher;
	struct pool *pool;
	struct sites *sites;
	unsigned int jobs;
};

/* A failure or an error. */
struct complaint {
	bool is_error;
	char *check, *text;
	uint64_t point;	       /* of the fork of a sweep that made it, or 0 */
	char *cause, *outline; /* see cause.h */
};

struct experiment {
	const struct sketch *sketch;
	GPtrArray *complaints; /* in the order they came */
	struct edges *edges;   /* NULL unless they were asked for */
};

/* @runner is that of @build, or its base. */
struct lab *lab_new(const struct kernel_build *build, const char *runner, unsigned int jobs);
void lab_free(struct lab *lab);

/* Returns a struct experiment for each of @sketches. */
GArray *lab_run(struct lab *lab, const GPtrArray *sketches, bool with_edges);

#endif
