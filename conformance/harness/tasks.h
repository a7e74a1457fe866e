/* SPDX-License-Identifier: GPL-2.0-only */
/* The tasks of a driver case, and where they run. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_TASKS_H
#define DRYPMU_CONFORMANCE_HARNESS_TASKS_H

#include "conformance/harness/harness.h"

/* The tasks that every driver case starts with. */
#define TASK_APP "app"
#define TASK_PERF "perf"
#define TASK_OTHER "other"
#define TASK_NOBODY "nobody" /* the only one that is not root */

void tasks_start(struct harness *harness);
struct task *tasks_add_child(struct harness *harness, const char *name, int pid,
			     const struct task *parent, bool thread);
/* Has every other thread of its process exited? */
bool tasks_is_alone(const struct harness *harness, const struct task *task);
/* Has each at least begun to? */
bool tasks_is_last_to_exit(const struct harness *harness, const struct task *task);
/* Is it perf or its rival? */
bool tasks_is_caller(const struct task *task);

struct task *tasks_named(struct harness *harness, const char *name);
struct task *tasks_with_pid(struct harness *harness, int pid);
/* perf, or in a disturbance its rival. */
struct task *tasks_caller(struct harness *harness);

/* The functions from here to tasks_place_rival() claim the CPU and the task: see claims.h. */

/* The one on the current CPU, or NULL. */
struct task *tasks_claim_current(struct harness *harness);
/* Likewise, but the case is in error if that CPU is idle. */
struct task *tasks_current(struct harness *harness);
/*
 * Takes @task off any other CPU first. NULL is the idle task. In a sweep, this does nothing if
 * @task has exited.
 */
void tasks_switch(struct harness *harness, unsigned int cpu, struct task *task);
/* Undoes what tasks_caller() has displaced, unless a race has moved on that task or that CPU. */
void tasks_put_back(struct harness *harness, unsigned int cpu, struct task *task);
/* Where @task runs, after giving it a CPU if it has none. perf stands in if it has exited. */
unsigned int tasks_place(struct harness *harness, struct task *task);
/* Likewise, but perf's name means tasks_caller(). */
unsigned int tasks_cpu_of(struct harness *harness, const char *name);
/* From now on a disturbance makes perf's calls by a task of its own, on another CPU. */
void tasks_place_rival(struct harness *harness);

/* Ends the case with an error if @cpu is offline, unless a race will bring it back. */
void tasks_require_online(struct harness *harness, unsigned int cpu);
void tasks_exit_all(struct harness *harness);

#endif
