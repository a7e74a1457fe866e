/* SPDX-License-Identifier: GPL-2.0-only */
/* Collects the events that perf_event_open must accept, and those that it must refuse. */
#ifndef DRYPMU_TOOLS_REGEN_PROBES_H
#define DRYPMU_TOOLS_REGEN_PROBES_H

#include <glib.h>
#include <stdbool.h>

#include "tools/regen/draft.h"

struct probes {
	struct draft *draft;
	cJSON *accepted, *refused;
	/* If not 0, the events sample a whole CPU with this period instead of following a task. */
	uint64_t cpu_period;
	bool unused_bits; /* the refused have bits that a new term may take */
};

struct probes probes_begin(struct draft *draft);
void probes_add(struct probes *probes, bool accepted, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a step for the accepted events and one for the refused, if there are any. */
void probes_end(struct probes *probes);

/*
 * Adds a step for one sampling event, and returns its "attr" for further members. @refusal is an
 * errno, or NULL if the event is accepted.
 */
cJSON *probe_sampling(struct draft *draft, const char *event, const char *refusal);

#endif
