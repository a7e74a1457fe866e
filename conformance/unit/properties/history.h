/* SPDX-License-Identifier: GPL-2.0-only */
/* All that one run did, with its state at each interrupt and at the end. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_HISTORY_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_HISTORY_H

#include "conformance/unit/properties/test_machine.h"

struct history {
	GArray *entries;
	GByteArray *output;
	unsigned int interrupts[SIM_UNITS];
};

/* These two start and end the test machine too. @observe passes events on to history_note(). */
void history_start(const struct profile *profile, int seed,
		   void (*observe)(const struct sim_event *event));
struct history *history_end(void);
void history_note(const struct sim_event *event);

void history_free(struct history *history);

/* Fails the test at the first difference, and frees @other. @how says how that was run. */
void history_compare(const struct history *history, struct history *other, const char *how,
		     bool with_cycles);

#endif
