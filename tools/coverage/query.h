/* SPDX-License-Identifier: GPL-2.0-only */
/* `drypmu coverage --line FILE:LINE` */
#ifndef DRYPMU_TOOLS_COVERAGE_QUERY_H
#define DRYPMU_TOOLS_COVERAGE_QUERY_H

#include "tools/gcov/counters.h"

struct query {
	char *name; /* the end of a path */
	unsigned int line;
	const char *path; /* once it is resolved; points into the counters */
};

/* An array of struct query, one for each of @words, which may be NULL. */
GArray *queries_parse(char **words, GError **error);
/* Returns empty counts for their files. Fails unless each names one file, and a line with code. */
struct counts *queries_resolve(GArray *queries, const struct counters *counters, GError **error);
/* Prints the cases that reach each line. @trials have run, and @counters are by case. */
bool queries_answer(const GArray *queries, const struct counts *counts,
		    const struct counters *counters, const GArray *trials, GError **error);

#endif
