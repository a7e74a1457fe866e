/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a review found, for report/ to put into words. Strings are valid UTF-8, but a stranger may
 * have written any of them. No array is NULL unless its comment says so.
 */
#ifndef DRYPMU_TOOLS_REVIEW_REVIEW_H
#define DRYPMU_TOOLS_REVIEW_REVIEW_H

#include <stdint.h>

#include "conformance/suite/explanation.h"
#include "tools/gcov/line_status.h"

/* Each patch is judged against the one before it. In rising order of weight. */
enum review_verdict {
	REVIEW_NOT_BUILT_HERE, /* it changes nothing that drypmu builds */
	REVIEW_NOT_RUN,	       /* none of the code that it changes has run */
	REVIEW_SAME_CODE,      /* its files are all built, and give the same object code */
	REVIEW_GOOD,
	REVIEW_CANNOT_JUDGE, /* see @problem and @errors */
	REVIEW_FAILS,
	REVIEW_BREAKS_BUILD, /* see @problem */
};

enum moment_kind {
	MOMENT_ACCESS,	  /* to a register */
	MOMENT_INTERRUPT, /* raised or taken */
	MOMENT_FILL,	  /* the unread data in an AUX buffer has changed */
	MOMENT_OTHER,	  /* a callback, a system call, a task switch, a record, a printk */
	MOMENT_FAILURE,
};

struct moment {
	enum moment_kind kind;
	unsigned int cpu;
	uint64_t cycle;
	char *text; /* such as "WRMSR IA32_RTIT_CTL {TraceEn User}" */
	char *site; /* such as "arch/x86/events/intel/pt.c:428 pt_config_start", or NULL */
	uint64_t fill, capacity; /* in bytes, for MOMENT_FILL */
};

/* One cause, and the cases that show it. */
struct review_failure {
	struct explanation *explanation; /* the first case's */
	GPtrArray *cases; /* strings such as "pt/caps/mtc [skylake]"; the first is the message's */
	/* struct moment: the last few hundred up to the failure, and a few after. May be empty. */
	GArray *timeline;
	unsigned long moments_omitted; /* before the first of those */
};

enum fix_kind {
	FIX_WHOLE,
	FIX_PARTIAL,  /* @detail holds the cases that still fail */
	FIX_ALTERED,  /* @detail holds how it showed, and how it shows now */
	FIX_REVEALED, /* the cases did not get so far before */
	FIX_KINDS,
};

/* What a patch does to a known finding, or to another failure of the base. */
struct review_fix {
	enum fix_kind kind;
	char *finding; /* its id; NULL if it was no known finding */
	char *about;   /* one sentence */
	GPtrArray *cases;
	GPtrArray *detail; /* strings */
};

enum difference_kind {
	DIFFERENCE_REGISTERS,
	DIFFERENCE_ERRNO,
	DIFFERENCE_SYSFS,
	DIFFERENCE_RECORDS,
	DIFFERENCE_KINDS,
};

/* What one side did where the two first differ. Either member may be NULL. */
struct review_side {
	char *text; /* NULL: it has nothing in this place */
	char *site;
};

/* One cause, shown by the first case in which it is the first difference. */
struct review_difference {
	enum difference_kind kind;
	char *summary; /* such as "WRMSR IA32_RTIT_CTL: MTCFreq 3 -> 0" */
	struct review_side before, after;
	GPtrArray *cases; /* as in a failure; for sysfs, the names of profiles */
};

struct changed_line {
	char sign;	     /* ' ', '+' or '-'; '@' for the heading of a hunk */
	unsigned int number; /* in the new file, or for '-' in the old; 0 for '@' */
	char *text;	     /* without the sign or the newline */
	enum line_status
		status; /* for '-', on the base; but no code if added code takes its place */
};

struct changed_file {
	char *path;	/* from the top of the tree; the new one, unless it is deleted */
	char *old_path; /* likewise the old one, unless it is new */
	char *note;	/* such as "from x.c", "new", "deleted" or "binary"; or NULL */
	GArray *lines;	/* struct changed_line */
};

struct review_patch {
	char *subject;
	char *author; /* or NULL */
	enum review_verdict verdict;
	char *problem; /* why no case ran, in several lines; or NULL */

	GPtrArray *failures; /* struct review_failure: new ones */
	GPtrArray *errors;   /* likewise: cases that the harness cannot judge with this patch */
	GPtrArray *excused;  /* likewise: those that another seed shows without the patch */
	GPtrArray *still_failing; /* likewise: those that the base has too, known findings aside */
	GPtrArray *fixes;	  /* struct review_fix */

	GPtrArray *files; /* struct changed_file. Without statuses if there is a @problem. */

	unsigned int cases_run;
	unsigned int cases_identical; /* in register traffic, errno values and records */
	GPtrArray *differences;	      /* struct review_difference, by kind */

	GPtrArray *warnings; /* strings: the compiler's new ones, "path:line: warning: ..." */
};

struct review {
	char *release;	     /* of the base, such as "6.12.122" */
	char *source;	     /* the tree, tarball or commit */
	GPtrArray *profiles; /* the names of those that cases ran on */
	uint64_t seed;
	bool sandboxed;
	GPtrArray *notes;   /* one-line strings, such as which mails were left out */
	GPtrArray *patches; /* struct review_patch; never empty */
};

#endif
