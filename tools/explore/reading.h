/* SPDX-License-Identifier: GPL-2.0-only */
/* What the complaints of one experiment amount to. */
#ifndef DRYPMU_TOOLS_EXPLORE_READING_H
#define DRYPMU_TOOLS_EXPLORE_READING_H

#include "tools/explore/known.h"

/* It points into the experiment. */
struct reading {
	const struct finding *finding; /* the first that showed before @news, or NULL */
	/* The first that no finding explains, or NULL. Later ones may well follow from it. */
	const struct complaint *news;
};

struct reading reading_of(struct known *known, const struct experiment *experiment);

#endif
