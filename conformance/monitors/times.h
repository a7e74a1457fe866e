/* SPDX-License-Identifier: GPL-2.0-only */
/* An event's enabled and running times, with those of its children, by the machine's own clock. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_TIMES_H
#define DRYPMU_CONFORMANCE_MONITORS_TIMES_H

#include "conformance/harness/opened.h"
#include "conformance/harness/reading.h"
#include "conformance/monitors/tally.h"

struct times {
	struct tally enabled;
	struct tally running;
};

/* At any moment of the current interval so far. */
struct times times_of(const struct harness *harness, const struct opened *opened);
/* The times of @reading, which @source ("read()") gave for @opened, are those of its group. */
void times_check(struct harness *harness, const struct opened *opened,
		 const struct reading *reading, const char *source);

#endif
