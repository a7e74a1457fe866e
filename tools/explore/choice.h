/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The kinds of step that generate_step.c chooses among. No function call has two arguments that
 * roll the dice, because C leaves their order to the compiler.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_CHOICE_H
#define DRYPMU_TOOLS_EXPLORE_CHOICE_H

#include "tools/explore/generator.h"

/* Where a choice may stand, besides among the steps of the case. */
enum place {
	IN_REPEAT = 1 << 0,
	IN_FAILING_ALLOCATION = 1 << 1,
	IN_SWEEP = 1 << 2,
	IN_DISTURBANCE = 1 << 3,
};

#define ANYWHERE (IN_REPEAT | IN_SWEEP | IN_DISTURBANCE)

struct choice {
	/* May return NULL, or a step that the state then refuses. */
	cJSON *(*generate)(struct generator *generator);
	/* When a driver is explored, and when perf's core is. */
	unsigned int driver_weight, core_weight;
	unsigned int places;
};

/* Each is in the generate_*.c of its name, and ends with a NULL function. */
extern const struct choice work_choices[], call_choices[], buffer_choices[], filter_choices[],
	task_choices[], setting_choices[];

/* generate_work.c: a "run" or "preempt" of about @most branches at most. */
cJSON *choose_work(struct generator *generator, const char *verb, uint32_t most);
/* generate_task.c */
cJSON *choose_switch(struct generator *generator);
/* generate_call.c. If no event is open, it is one that the state refuses. */
const struct open_event *choose_event(struct generator *generator);
/* A call on @event that may fail. Takes @argument over. */
cJSON *make_call(const struct open_event *event, const char *verb, cJSON *argument);

#endif
