/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a list of steps has left open, alive and running. It keeps out the steps that nobody could
 * take there, so that steps may be dropped, mixed and made up without regard to one another.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_CASE_STATE_H
#define DRYPMU_TOOLS_EXPLORE_CASE_STATE_H

#include "sim/machine.h"
#include "tools/explore/generated_case.h"

#define STATE_MAX_EVENTS 14
#define STATE_MAX_TASKS 7
#define STATE_MAX_FORKS 8
#define STATE_FIRST_TASKS 3
#define STATE_NAME_SIZE 16
/* With fewer pages, records may be lost however promptly they are read. */
#define STATE_ROOMY_PAGES 4

struct open_event {
	char name[STATE_NAME_SIZE];
	char task[STATE_NAME_SIZE];	   /* empty for all */
	int cpu;			   /* -1 for all */
	int clock;			   /* -1 for perf's own */
	const struct pmu_tracing *tracing; /* NULL unless it is a trace */
	bool is_plain;			   /* a software event or a counter */
	bool is_software, in_kernel, samples, leads, inherits, writes_backward;
	/* Pages that are sure to be mapped, and the process that has them, or -1 for perf. */
	unsigned int record_pages, aux_pages;
	int mapper;
	/* Events that may ever have shared a buffer have one pool, and the traits of them all. */
	unsigned int pool, pool_traits;
};

struct live_task {
	char name[STATE_NAME_SIZE];
	int process;
	bool is_first_thread, is_root;
};

struct case_state {
	const struct profile *profile;
	struct open_event events[STATE_MAX_EVENTS]; /* those that are open, unless refused */
	unsigned int event_count;
	unsigned int opens;
	bool has_used_engine;			 /* an event was neither plain nor a trace */
	struct live_task tasks[STATE_MAX_TASKS]; /* those that can run the workload */
	unsigned int task_count;
	unsigned int threads[STATE_FIRST_TASKS + STATE_MAX_FORKS]; /* at most, of each process */
	char running[STATE_NAME_SIZE]; /* on @cpu; empty if that may be idle */
	unsigned int cpu;
	unsigned int forks;
	bool in_vmx[SIM_CPUS];
	bool sweeping;
	bool crashed; /* and so at its end */
};

struct case_state state_at_boot(const struct profile *profile);
/* These return NULL if there is none. */
const struct open_event *state_event_named(const struct case_state *state, const char *name);
const struct live_task *state_task_named(const struct case_state *state, const char *name);
/* Sets only the members that follow from the event's @text in perf's syntax. */
struct open_event state_classify_event(const char *text);

/* Appends @step to @steps if it can be taken now, less any inner step that cannot; or frees it. */
bool state_append(struct case_state *state, cJSON *steps, cJSON *step);
/* Drops the steps of @generated_case that cannot be taken. False if none for the kernel is left. */
bool state_prune(struct generated_case *generated_case);

#endif
