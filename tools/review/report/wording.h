/* SPDX-License-Identifier: GPL-2.0-only */
/* The sentences that the text and the page share. Free each "char *" with g_free(). */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_WORDING_H
#define DRYPMU_TOOLS_REVIEW_REPORT_WORDING_H

#include "tools/review/review.h"

#define MODEL_CAVEAT "These results come from models of the hardware, not from silicon."
#define SANDBOX_CAVEAT "The patched code was built and run without a sandbox."
#define ERRORS_HEADING "Errors that keep drypmu from judging"
#define EXCUSED_HEADING "Failures also seen without the patch, at another seed"
#define FIXES_HEADING "Known findings fixed"
#define UNLISTED_FIX "another failure"

/* A verdict as the reader sees it, in falling order of weight. */
enum standing {
	STANDING_BREAKS_BUILD,
	STANDING_FAILS,
	STANDING_CANNOT_JUDGE,
	STANDING_GOOD,
	STANDING_UNTRIED, /* nothing fails, but none of its lines ran */
	STANDING_NOT_BUILT,
	STANDINGS,
};

enum standing patch_standing(const struct review_patch *patch);
/* That of the patch which most needs a look. */
enum standing review_standing(const struct review *review);
/* Two or three words. */
const char *standing_label(enum standing standing);

/* Such as "1 new failure, in 12 cases". */
char *say_verdict(const struct review_patch *patch);
/* Likewise, or for a series such as "new failures in patch 2; no new failures in patches 1, 3". */
char *say_review_verdict(const struct review *review);

/* Such as "2 (in 12 cases)", or "none". */
char *say_failures(const GPtrArray *failures);
/* Such as "2", or "none; other failures gone: 1". */
char *say_fixes(const struct review_patch *patch);
char *say_still_failing(const struct review_patch *patch);
/* Such as "14 of 16; not run: pt.c:812, 815", with at most @limit ranges. */
char *say_lines_run(const struct review_patch *patch, guint limit);
/* NULL if all are compiled. */
char *say_lines_not_compiled(const struct review_patch *patch, guint limit);
/* Such as "register traffic identical in 900 cases". */
char *say_behaviour(const struct review_patch *patch);

const char *difference_label(enum difference_kind kind);
/* What the strings in a difference's @cases are. */
const char *difference_unit(enum difference_kind kind);

/* Such as "a, b and 7 more", or "none". */
char *say_list(const GPtrArray *strings, guint limit);
const char *plural(unsigned long count);

#endif
