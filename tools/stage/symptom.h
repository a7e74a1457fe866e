/* SPDX-License-Identifier: GPL-2.0-only */
/* What makes two failures the same, across a patch or a change of seed. */
#ifndef DRYPMU_TOOLS_STAGE_SYMPTOM_H
#define DRYPMU_TOOLS_STAGE_SYMPTOM_H

#include "tools/stage/stage.h"

/* The known finding that @remark of @trial matches, or NULL. */
const struct finding *symptom_finding(const struct stage *stage, const struct trial *trial,
				      const struct remark *remark);

/* That finding's id, or else the check and the text without its numbers. Free it with g_free(). */
char *symptom_of(const struct stage *stage, const struct trial *trial, const struct remark *remark);

bool symptom_is_in(const struct stage *stage, const struct trial *trial, const char *symptom,
		   const struct transcript *transcript);

/* Runs @trial at the @seeds seeds after the plan's, and counts those that show @symptom. */
unsigned int symptom_count(const struct stage *stage, const struct trial *trial,
			   const char *symptom, unsigned int seeds);

#endif
