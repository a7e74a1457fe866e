/* SPDX-License-Identifier: GPL-2.0-only */
/* Says why a trial did not pass, in a form that is fit to paste into a reply to a patch. */
#ifndef DRYPMU_CONFORMANCE_SUITE_MESSAGE_H
#define DRYPMU_CONFORMANCE_SUITE_MESSAGE_H

#include "conformance/suite/outcome.h"

#define DEFAULT_SEED 1

struct message_context {
	const GArray *rules; /* struct rule */
	/* For the rerun line. */
	uint64_t seed;
	const char *kernel;	    /* or NULL */
	const char *const *patches; /* NULL-ended, or NULL */
	const char *commit;	    /* or NULL */
	bool sanitize, no_sandbox;
};

/* Whole lines of valid UTF-8, to be freed with g_free(). NULL if the trial passed. */
char *message_compose(const struct outcome *outcome, const struct message_context *context);

#endif
