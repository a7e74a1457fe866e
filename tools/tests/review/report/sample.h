/* SPDX-License-Identifier: GPL-2.0-only */
/* Made-up reviews. They last until the process ends. */
#ifndef DRYPMU_TOOLS_TESTS_REVIEW_REPORT_SAMPLE_H
#define DRYPMU_TOOLS_TESTS_REVIEW_REPORT_SAMPLE_H

#include "tools/review/review.h"

#define PT_C "arch/x86/events/intel/pt.c"
#define MTC_CASE "pt/caps/mtc-if-no-mtc [skylake]"
#define STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* With no patch yet. */
struct review *sample_review(void);
struct explanation *sample_explanation(const char *const *lines, const char *command);
/* 900 cases have run on it, all identical, unless @verdict rules that out. */
struct review_patch *add_patch(struct review *review, const char *subject,
			       enum review_verdict verdict);

/*
 * Adds a hunk that starts at line @first, and has a line for each letter of @shape: r ran, n did
 * not, x is not compiled, c has no code, t is in a table, - is removed, d is removed and ran on the
 * base, and a space is context.
 */
struct changed_file *add_file(struct review_patch *patch, const char *path, unsigned int first,
			      const char *shape);
/* A NULL @explanation stands for a #GP. */
struct review_failure *add_failure(GPtrArray *failures, struct explanation *explanation,
				   const char *const *cases);
void add_moment(struct review_failure *failure, struct moment moment);
struct review_fix *add_fix(struct review_patch *patch, const char *finding, const char *about,
			   const char *const *cases);
/* Its cases no longer count as identical. */
void add_difference(struct review_patch *patch, struct review_difference difference,
		    const char *const *cases);

/* A series that has a patch with each verdict, and fills every part of a report. */
struct review *sample_series(void);
/* Likewise, with @text as every string. */
struct review *sample_hostile(const char *text);

/* For sample_hostile(). Ends with NULL. */
extern const char *const hostile_texts[];

#endif
