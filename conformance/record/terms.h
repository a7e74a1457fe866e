/* SPDX-License-Identifier: GPL-2.0-only */
/* From an event's terms to its attributes, through the formats that the driver publishes. */
#ifndef DRYPMU_CONFORMANCE_RECORD_TERMS_H
#define DRYPMU_CONFORMANCE_RECORD_TERMS_H

#include "conformance/record/recording.h"

/*
 * Puts those in front that perf gives to every event of the PMU, or that the name of an event
 * stands for. Refuses unknown ones.
 */
void terms_prepare(const struct recording *recording, struct recorded_event *event);

/* Overrides what an earlier term has set. False if the value does not fit. */
bool terms_apply(const struct recording *recording, const char *pmu, const struct event_term *term,
		 struct perf_event_attr *attr);

/* The bits of "config" that a term has; 0 if there is no such term. */
uint64_t terms_mask(const struct recording *recording, const char *pmu, const char *name);

#endif
