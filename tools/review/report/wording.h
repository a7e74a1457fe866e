/* SPDX-License-Identifier: GPL-2.0-only */
/* The sentences that the text and the page share. Free each "char *" with g_free(). */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_WORDING_H
#define DRYPMU_TOOLS_REVIEW_REPORT_WORDING_H

#include "tools/review/review.h"
#include "tools/util/text.h"

#define MODEL_CAVEAT "These results come from models of the hardware, not from silicon."
#define SANDBOX_CAVEAT "The patched code was built and run without a sandbox."
#define ERRORS_HEADING "Errors that keep drypmu from judging"
#define EXCUSED_HEADING "Failures also seen without the patch, at another seed"
#define STILL_FAILING_HEADING "Failures that the base has too"
#define NOT_FIXED "but not in"
#define UNLISTED_FIX "another failure"

/* A verdict as the reader sees it, in falling order of weight. */
enum standing {
	STANDING_BREAKS_BUILD,
	STANDING_FAILS,
	STANDING_CANNOT_JUDGE,
	STANDING_PARTLY_RUN,
	STANDING_GOOD,
	STANDING_NOT_RUN,
	STANDING_NOT_BUILT,
	STANDINGS,
};

enum standing patch_standing(const struct review_patch *patch);
/* That of the patch which most needs a look. */
enum standing review_standing(const struct review *review);
/* Nothing new fails, but the series changes code and none of it ran. */
bool review_is_inconclusive(const struct review *review);
/* Two or three words. */
const char *standing_label(enum standing standing);

/* Such as "1 new failure, in 12 cases". */
char *say_verdict(const struct review_patch *patch);
/* Likewise, or for a series such as "new failures in patch 2; no new failures in patches 1, 3". */
char *say_review_verdict(const struct review *review);

/* Such as "2 (in 12 cases)", or "none". */
char *say_failures(const GPtrArray *failures);
/* Such as "Known findings fixed". */
const char *fix_heading(enum fix_kind kind);
/*
 * Such as "2", or "none; other failures: 1". NULL if there is no need to say that there are none.
 */
char *say_fixes(const struct review_patch *patch, enum fix_kind kind);

/*
 * Calls @say with each statement on the changed lines, such as "Changed lines that ran" and
 * "14 of 16; not run: pt.c:812, 815". A list has at most @limit ranges. @say frees @summary.
 */
void say_changes(GString *out, const struct review_patch *patch, guint limit,
		 void (*say)(GString *out, const char *heading, char *summary));
/* Such as "register traffic identical in 900 cases". */
char *say_behaviour(const struct review_patch *patch);

const char *difference_label(enum difference_kind kind);
/* What the strings in a difference's @cases are. */
const char *difference_unit(enum difference_kind kind);

/* Such as "a, b and 7 more", or "none". */
char *say_list(const GPtrArray *strings, guint limit);

#endif
