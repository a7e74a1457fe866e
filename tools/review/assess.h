/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs the suite with one more patch, and holds it against the stage before. */
#ifndef DRYPMU_TOOLS_REVIEW_ASSESS_H
#define DRYPMU_TOOLS_REVIEW_ASSESS_H

#include "conformance/suite/message.h"
#include "tools/review/review.h"
#include "tools/stage/stage.h"

/* Fills in what @patch, whose files are read, changes; and its verdict. */
bool assess_patch(struct review_patch *patch, const struct stage *before, struct stage *after,
		  const struct message_context *context, GError **error);

#endif
