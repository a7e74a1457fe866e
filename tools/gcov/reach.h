/* SPDX-License-Identifier: GPL-2.0-only */
/* Which lines of a file each case runs. */
#ifndef DRYPMU_TOOLS_GCOV_REACH_H
#define DRYPMU_TOOLS_GCOV_REACH_H

#include "tools/gcov/counters.h"
#include "tools/gcov/objects.h"

/*
 * Maps each struct vector_case of @cases, in @reach, to a new string with a character for each line
 * of @file: '1' if the case ran it, else '0'. The cases have run, and @counters are by case.
 */
bool reach_read(GHashTable *reach, const struct counters *counters, const GPtrArray *cases,
		const struct file_counts *file, GError **error);
/* Whether such a string has any of @lines. */
bool reach_includes(const char *ran, const struct file_counts *file, struct line_range lines);

#endif
