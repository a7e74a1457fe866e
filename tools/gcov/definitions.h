/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * gcov counts no macro, table or member of a type. So these go by the lines that use their names,
 * directly or through other definitions.
 */
#ifndef DRYPMU_TOOLS_GCOV_DEFINITIONS_H
#define DRYPMU_TOOLS_GCOV_DEFINITIONS_H

#include "tools/gcov/outline.h"

struct definitions;

struct definitions *definitions_new(void);
void definitions_free(struct definitions *definitions);

/* @statuses has a byte for each line of the file, which is its enum line_status so far. */
void definitions_add_file(struct definitions *definitions, const struct outline *outline,
			  GArray *statuses);
/* Once all files are added, writes the status of each definition into those arrays. */
void definitions_set_statuses(struct definitions *definitions);

#endif
