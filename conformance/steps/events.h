/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_STEPS_EVENTS_H
#define DRYPMU_CONFORMANCE_STEPS_EVENTS_H

#include "conformance/harness/opened.h"
#include "conformance/steps/kind.h"

/* Of one mapping. */
#define MAX_PAGES 8192

extern const struct shape shape_errno;

/* The members of a step that makes one system call on an event. */
#define CALL_MEMBERS(verb, argument)                                            \
	MEMBERS(REQUIRED(verb, argument), OPTIONAL("event", &shape_event_name), \
		OPTIONAL("expect", &shape_errno))

/* The event that the step's member @key names. The case is in error unless it is open. */
struct opened *events_open_one(struct harness *harness, const cJSON *step, const char *key);
/* @what hides records from the monitors, so it is an error but on a software event or a counter. */
void events_require_plain(struct harness *harness, const struct opened *opened, const char *what);
/* The case is in error if the monitors cannot tell whose the samples in that event's buffer are. */
void events_check_sharing(struct harness *harness, const struct opened *opened);

/* Does the step expect "any" result? */
bool events_may_fail(const cJSON *step);
/*
 * Compares @result with the step's "expect". True if the call succeeded. A failure that was not
 * expected ends the case. @opened is NULL for a call on no event.
 */
bool events_judge_result(struct harness *harness, const cJSON *step, const char *call,
			 const struct opened *opened, long result);

#endif
