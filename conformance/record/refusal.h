/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds out why the kernel refuses an event, and what it would take, by asking it again. */
#ifndef DRYPMU_CONFORMANCE_RECORD_REFUSAL_H
#define DRYPMU_CONFORMANCE_RECORD_REFUSAL_H

#include "conformance/record/recording.h"

/* Returns a descriptor, or a negative errno. */
long refusal_try_open(const struct recording *recording, const struct recorded_event *event,
		      struct perf_event_attr attr);

/* @bare is the event's attr before any term. @error is -ERANGE if a term's value does not fit. */
G_NORETURN void refusal_explain(const struct recording *recording,
				const struct recorded_event *event,
				const struct perf_event_attr *bare, long error);

#endif
