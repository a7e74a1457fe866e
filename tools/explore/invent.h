/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Makes up the parts of a case. Each is something that a user, a program or a platform can do to
 * Linux: there are no direct callbacks, no register accesses and no expectations.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_INVENT_H
#define DRYPMU_TOOLS_EXPLORE_INVENT_H

#include "conformance/generate/draft.h"
#include "tools/explore/scene.h"

struct inventor {
	uint64_t *dice;
	const struct pmu *pmu; /* that most events are of */
	unsigned int units;    /* a bit for each unit that may have events beside them */
	struct scene scene;
};

static inline uint64_t inventor_has(const struct inventor *inventor, enum dry_capability_id id)
{
	return profile_capability(inventor->scene.profile, id);
}

static inline bool inventor_is_on_x86(const struct inventor *inventor)
{
	return inventor_has(inventor, DRY_CAP_VENDOR);
}

/* invent_machine.c: the "machine" of a case, or NULL for the usual one. */
cJSON *invent_machine(struct inventor *inventor);

/* invent_event.c: an "open" step. The first is of the inventor's PMU. */
cJSON *invent_open(struct inventor *inventor);

/* invent_step.c: appends a step to @steps, and one more if that leaves the CPU idle. */
void invent_step(struct inventor *inventor, cJSON *steps);
cJSON *invent_run(struct inventor *inventor);

#endif
