/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a list of steps has left open, alive and running. It keeps out the steps that nobody could
 * take there, so that steps may be dropped, mixed and made up without regard to one another.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_CASE_STATE_H
#define DRYPMU_TOOLS_EXPLORE_CASE_STATE_H

#include "sim/machine.h"
#include "tools/explore/generated_case.h"

#define STATE_MAX_EVENTS 10
#define STATE_MAX_TASKS 6
#define STATE_NAME_SIZE 16

struct open_event {
	char name[STATE_NAME_SIZE];
	char opener[STATE_NAME_SIZE];
	char task[STATE_NAME_SIZE];	   /* empty for all */
	int cpu;			   /* -1 for all */
	const struct pmu_tracing *tracing; /* NULL unless it is a trace */
	bool is_software, samples, leads, inherits;
};

struct case_state {
	const struct profile *profile;
	struct open_event events[STATE_MAX_EVENTS]; /* those that are open, unless refused */
	unsigned int event_count;
	char tasks[STATE_MAX_TASKS][STATE_NAME_SIZE]; /* those that can run the workload */
	unsigned int task_count;
	char running[STATE_NAME_SIZE]; /* on @cpu; empty if that may be idle */
	unsigned int cpu;
	unsigned int forks;
	bool in_vmx[SIM_CPUS];
	bool crashed; /* and so at its end */
};

struct case_state state_at_boot(const struct profile *profile);
const struct open_event *state_event_named(const struct case_state *state, const char *name);

/* Appends @step to @steps if it can be taken now, less any inner step that cannot; or frees it. */
bool state_append(struct case_state *state, cJSON *steps, cJSON *step);
/* Drops the steps of @generated_case that cannot be taken. False if none for the kernel is left. */
bool state_prune(struct generated_case *generated_case);

#endif
