/* SPDX-License-Identifier: GPL-2.0-only */
/* What became of each line of the kernel's source in a run. */
#ifndef DRYPMU_TOOLS_COVERAGE_LINES_H
#define DRYPMU_TOOLS_COVERAGE_LINES_H

#include "tools/coverage/counters.h"

enum line_fate {
	LINE_NO_CODE, /* a comment, a brace or a declaration, in code that is compiled */
	LINE_RAN,
	LINE_NOT_RUN,
	LINE_NOT_COMPILED, /* its file is not built or measured, or this configuration drops it */
};

struct lines;

/* Reads the counts for @paths, which start at the top of the kernel tree and end with NULL. */
struct lines *lines_read(const struct counters *counters, const char *const *paths, GError **error);
void lines_free(struct lines *lines);

/* @path must be one of those that were read. Lines count from 1. */
enum line_fate lines_fate(const struct lines *lines, const char *path, unsigned int line);

#endif
