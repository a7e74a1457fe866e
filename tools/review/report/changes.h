/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts and lists the lines that a patch changes, by their status. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_CHANGES_H
#define DRYPMU_TOOLS_REVIEW_REPORT_CHANGES_H

#include "tools/review/review.h"

struct change_tally {
	unsigned int of[LINE_STATUSES];
	unsigned int count;
};

/* Of the lines with @sign. */
struct change_tally tally_file(const struct changed_file *file, char sign);
struct change_tally tally_patch(const struct review_patch *patch, char sign);

/* The added and the removed lines of C and assembly that could make a difference. */
struct change_reach {
	unsigned int all, ran, not_compiled, tables;
	unsigned int frames; /* LINE_FRAME, which is not among those */
};

struct change_reach reach_of(const struct review_patch *patch);

/*
 * Such as "3, 7-9", from unsigned ints in rising order. Each range uses up one of @limit. Returns
 * how many of the numbers it took.
 */
guint append_ranges(GString *out, const GArray *numbers, guint *limit);

/* Such as "pt.c:812, 815; bts.c:90-93", and after @limit ranges "and 12 more lines". */
char *list_changes(const struct review_patch *patch, char sign, enum line_status status,
		   guint limit);

#endif
