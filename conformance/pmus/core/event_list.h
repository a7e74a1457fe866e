/* SPDX-License-Identifier: GPL-2.0-only */
/* What the vendor's list in the tree under test says about the events of one core type. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_EVENT_LIST_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_EVENT_LIST_H

#include "conformance/harness/harness.h"

#define LISTED_MAX_MSRS 4

/* A set of counters, as bits of the global registers, and the member of the list that gives it. */
struct listed_counters {
	uint64_t set;
	const char *key, *text;
};

struct listed_event {
	const char *name, *file;
	uint64_t config;
	struct listed_counters plain, precise;
	bool can_be_precise, must_be_precise;

	/* Any one of these registers has to hold the value. */
	uint64_t msrs[LISTED_MAX_MSRS];
	unsigned int msr_count;
	const char *msr_text;
	uint64_t msr_value;
};

/*
 * Each struct listed_event in @folder for a core with these counters. @unit is its PMU on a hybrid.
 * Its strings last as long as the case, which is in error if the list is malformed.
 */
GArray *event_list_read(struct harness *harness, const char *folder, const char *unit,
			uint64_t present);

#endif
