/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Makes up the parts of a case. Each is something that a user, a program or a platform can do to
 * Linux: there are no direct callbacks, no register accesses and no expectations.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_GENERATOR_H
#define DRYPMU_TOOLS_EXPLORE_GENERATOR_H

#include "conformance/generate/draft.h"
#include "tools/explore/case_state.h"

struct generator {
	uint64_t *dice;
	const struct pmu *pmu; /* that most events are of */
	unsigned int units;    /* a bit for each unit that may have events beside them */
	struct case_state state;
	bool crowds; /* events are to compete for the counters of one CPU */
};

static inline uint64_t generator_has(const struct generator *generator, enum dry_capability_id id)
{
	return profile_capability(generator->state.profile, id);
}

static inline bool generator_is_on_x86(const struct generator *generator)
{
	return generator_has(generator, DRY_CAP_VENDOR);
}

static inline bool generator_is_for_core(const struct generator *generator)
{
	return !generator->pmu->driver;
}

/* Sets @key of @object in one call of @one_in. */
static inline void generate_flag(struct generator *generator, cJSON *object, const char *key,
				 unsigned int one_in)
{
	if (dice_one_in(generator->dice, one_in))
		json_put(object, key, "true");
}

/* generate_machine.c: the "machine" of a case, or NULL for the usual one. */
cJSON *generate_machine(struct generator *generator);

/* generate_event.c: an "open" step. The first is of the generator's PMU. */
cJSON *generate_open(struct generator *generator);

/* generate_step.c: appends a step to @steps, and one more if that leaves the CPU idle. */
void generate_step(struct generator *generator, cJSON *steps);

/* generate_work.c */
cJSON *generate_run(struct generator *generator);

/* generate_setting.c: may be NULL. */
cJSON *generate_setting(struct generator *generator);

/* generate_task.c: any that is alive. */
const struct live_task *generate_task(struct generator *generator);

#endif
