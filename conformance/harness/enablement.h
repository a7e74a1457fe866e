/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For which tasks each event is enabled, by what perf_event_open(2) says of the calls so far. Where
 * it is silent, or two calls overlap, the answer has bounds.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_ENABLEMENT_H
#define DRYPMU_CONFORMANCE_HARNESS_ENABLEMENT_H

#include "conformance/harness/user_call.h"

void enablement_begin_call(struct harness *harness, const struct user_call *call);
void enablement_end_call(struct harness *harness, const struct user_call *call, uint64_t serial);
/* Starts each live event's record of a new interval. */
void enablement_begin_interval(struct harness *harness);
/* From now on nothing is sure of @opened. */
void enablement_lose_track(struct harness *harness, struct opened *opened);

/* The tasks for which the case has enabled both @opened and its leader. */
struct set_bounds enablement_asked(const struct opened *opened);
/* May the kernel have disabled it of its own accord, as at the end of a refresh? */
bool enablement_may_end(const struct opened *opened);
/* Are the members of its group surely the open events that named its leader? */
bool enablement_knows_group(const struct harness *harness, const struct opened *opened);

/* Does this reset surely clear all that @opened has counted? Linux keeps that of exited children.
 */
bool enablement_resets_all(const struct harness *harness, const struct user_call *call,
			   const struct opened *opened);

/* Is @task, which is NULL for the idle task, in this set of those of @opened? */
static inline bool enablement_includes(const struct opened *opened, uint32_t set,
				       const struct task *task)
{
	return opened->task ? task && set >> task->index & 1 : set;
}

#endif
