/* SPDX-License-Identifier: GPL-2.0-only */
/* Opens the request's events with the attributes that `perf record` would give them. */
#ifndef DRYPMU_CONFORMANCE_RECORD_EVENTS_H
#define DRYPMU_CONFORMANCE_RECORD_EVENTS_H

#include "conformance/record/recording.h"

/* Either ends the process if the request is at fault. */
void events_open(struct recording *recording);
/* Once the ring is mapped: sends all their records there, and sets the filter. */
void events_connect(struct recording *recording);

/* The one whose buffer the others share. */
const struct recorded_event *events_owner(const struct recording *recording);
long events_ioctl(const struct recording *recording, const struct recorded_event *event,
		  unsigned int request, unsigned long argument);

#endif
