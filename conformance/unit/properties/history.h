/* SPDX-License-Identifier: GPL-2.0-only */
/* All that one run did, with its state at each interrupt and at the end. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_HISTORY_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_HISTORY_H

#include "conformance/unit/properties/test_machine.h"

struct history {
	GArray *happenings;
	GByteArray *output;
	unsigned int interrupts[SIM_UNITS];
};

struct history *history_new(void);
void history_free(struct history *history);

void history_note(struct history *history, const struct sim_event *event);
void history_end(struct history *history);

/* Fails the test at the first difference. @how names the way in which @other was run. */
void history_compare(const struct history *history, const struct history *other, const char *how,
		     bool with_cycles);

#endif
