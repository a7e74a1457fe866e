/* SPDX-License-Identifier: GPL-2.0-only */
/* The steps of a case: docs/vectors.md describes each. */
#ifndef DRYPMU_CONFORMANCE_STEPS_STEP_H
#define DRYPMU_CONFORMANCE_STEPS_STEP_H

#include "conformance/input/shape.h"

struct harness;
struct linux_setup;
struct opened;
struct sim_setup;

/* The "steps", "machine" and "needs" members of a case. */
extern const struct shape shape_steps, shape_machine, shape_needs;

/* The first of @steps, at any depth, that has one of @verbs. */
const cJSON *steps_find(const cJSON *steps, const char *const *verbs);
/* True for the steps of a driver case, false for those of a register case. */
bool steps_need_kernel(const cJSON *steps);
/* For a case of the right shape: does every step use only tasks and events that exist by then? */
bool steps_check_names(const cJSON *steps, struct json_problem *problem);
/* Likewise: do the repeats and the workload stay within the limits of a case? */
bool steps_check_effort(const cJSON *steps, struct json_problem *problem);
/* Adds to a JSON Schema the definition to which that of shape_steps refers. */
void steps_define_in(cJSON *schema);

/* These apply the PMUs' own options: before the machine is built, and before it starts. */
void steps_configure(struct sim_setup *setup, const cJSON *given);
void steps_prepare(struct harness *harness);

/* Boots the kernel as the case's "machine" says. It may return in several processes, in turn. */
void steps_boot(struct harness *harness, const struct linux_setup *setup);
void steps_run(struct harness *harness, const cJSON *steps);
/* Disables the event, reads what is left and closes it, as perf does at the end. */
void steps_finish_event(struct harness *harness, struct opened *opened);

#endif
