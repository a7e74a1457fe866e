/* SPDX-License-Identifier: GPL-2.0-only */
/* What the events of x86's core counters count. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_COUNTS_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_COUNTS_H

#include "conformance/monitors/counted.h"

/* The counters of the type of core that @opened is for. */
const struct dry_counters_caps *core_caps_of(const struct harness *harness,
					     const struct opened *opened);
/* For an event that has MEANS_ENCODED; its kind is DRY_EVENT_NOTHING for any other. */
const struct dry_event *core_event_of(const struct opened *opened);
/* The started event that has the counter with this global bit, or NULL. */
struct counted *core_event_on(unsigned int cpu, unsigned int number);

static inline bool core_is_metric(const struct opened *opened)
{
	return core_event_of(opened)->kind >= DRY_EVENT_RETIRING &&
	       !(opened->attr.config & DRY_EVTSEL_EVENT);
}

#endif
