/* SPDX-License-Identifier: GPL-2.0-only */
/* Which units a search is about, and on which profiles. */
#ifndef DRYPMU_TOOLS_EXPLORE_TARGETS_H
#define DRYPMU_TOOLS_EXPLORE_TARGETS_H

#include "tools/common/suite_options.h"
#include "tools/explore/next_case.h"

/* A struct target for each unit that the words and --cpu leave; NULL if there is none. */
GArray *targets_choose(const struct suite_options *options, struct catalog *catalog,
		       GError **error);

#endif
