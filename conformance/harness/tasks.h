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

struct task *tasks_named(struct harness *harness, const char *name);
struct task *tasks_with_pid(struct harness *harness, int pid);
/* The one on the current CPU. The case is in error if that is idle. */
struct task *tasks_current(struct harness *harness);

/* Takes @task off any other CPU first. NULL is the idle task. */
void tasks_switch(struct harness *harness, unsigned int cpu, struct task *task);
/* Where the task runs, after giving it a CPU if it has none. perf stands in for one that has
 * exited. */
unsigned int tasks_cpu_of(struct harness *harness, const char *name);

/* From now on a disturbance makes its calls by a task of its own, on another CPU. */
void tasks_place_rival(struct harness *harness);
/* Ends the case with an error if @cpu is offline. */
void tasks_require_online(struct harness *harness, unsigned int cpu);
void tasks_exit_all(struct harness *harness);

#endif
