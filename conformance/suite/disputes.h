/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A dispute is a failure in which the driver differs from the tree's event list. Either may be
 * wrong, so it must not fail a kernel that nobody has changed.
 */
#ifndef DRYPMU_CONFORMANCE_SUITE_DISPUTES_H
#define DRYPMU_CONFORMANCE_SUITE_DISPUTES_H

#include "conformance/suite/outcome.h"

static inline bool failure_is_dispute(const struct failure *failure)
{
	return g_str_equal(failure->message.check, CHECK_EVENT_LIST);
}

/*
 * Turns those that are no known finding into notes, unless they come with the change under test.
 * If it @has_base, the failures of @outcome have their origins.
 */
void disputes_set_aside(struct outcome *outcome, bool has_base);

#endif
