/* SPDX-License-Identifier: GPL-2.0-only */
/* Tries the listed events of one core type, and reports where the driver differs from the list. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_SURVEY_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_SURVEY_H

#include "conformance/pmus/core/event_list.h"
#include "conformance/pmus/core/placement.h"

struct survey {
	struct harness *harness;
	const cJSON *corrections; /* of the step, or NULL */
	const char *folder;
	const char *name; /* the folder, and on a hybrid the PMU */
	struct opened *stand_in;
	const struct dry_counters_caps *caps;

	GHashTable
		*done; /* strings: what has been tried, and each symptom that has been reported */
	const struct listed_event *last_with_value;
	unsigned int tries;
};

void survey_event(struct survey *survey, const struct listed_event *event);

#endif
