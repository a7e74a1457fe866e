/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_TOOLS_GCOV_LINE_STATUS_H
#define DRYPMU_TOOLS_GCOV_LINE_STATUS_H

/* Whether a line of source ran, and if not, why. */
enum line_status {
	LINE_NO_CODE, /* a comment, a prototype or the like, in code that is compiled */
	LINE_FRAME,   /* a brace, a label or a declaration, in a function that ran */
	LINE_RAN,     /* or it defines a name that a line which ran uses */
	LINE_NOT_RUN,
	LINE_TABLE,	   /* code that ran refers to its table, but need not have read this row */
	LINE_NOT_COMPILED, /* its file is not built or measured, or this configuration drops it */
	LINE_STATUSES,
};

#endif
