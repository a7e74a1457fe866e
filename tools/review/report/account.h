/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of a failure's message, as conformance/suite/message.c composes it. */
#ifndef DRYPMU_TOOLS_REVIEW_REPORT_ACCOUNT_H
#define DRYPMU_TOOLS_REVIEW_REPORT_ACCOUNT_H

#include <glib.h>

/* Lines come without their indentation. */
struct account {
	GPtrArray *first;	     /* lines: the heading, what happened, and why that is wrong */
	GPtrArray *further;	     /* lines on what else went wrong in the case */
	unsigned long further_count; /* of failures and errors in those */
	char *command;		     /* that reruns the case, or NULL */
};

struct account *account_read(const char *message);
void account_free(struct account *account);

#endif
