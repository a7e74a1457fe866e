/* SPDX-License-Identifier: GPL-2.0-only */
/* Which failures a patch is to blame for. */
#ifndef DRYPMU_TOOLS_REVIEW_FAILURES_H
#define DRYPMU_TOOLS_REVIEW_FAILURES_H

#include "conformance/suite/message.h"
#include "tools/review/review.h"
#include "tools/stage/stage.h"

/* Fills in the failures, errors, excused and still_failing of @patch. See behaviour.h. */
void failures_compare(const struct stage *before, const struct stage *after,
		      GHashTable *first_differences, const struct message_context *context,
		      struct review_patch *patch);

#endif
