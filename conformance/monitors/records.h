/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each record that is due is written or counted as lost, and no other is written. The monitors of
 * side-band and software events say what is due.
 */
#ifndef DRYPMU_CONFORMANCE_MONITORS_RECORDS_H
#define DRYPMU_CONFORMANCE_MONITORS_RECORDS_H

#include "conformance/harness/opened.h"
#include "conformance/harness/record.h"

struct due_record {
	const struct opened *opened;
	bool sure;		 /* or else it may come or not */
	const struct task *task; /* that runs as it is written; NULL for the idle task */
	unsigned int cpu;
	struct record
		record; /* the fields that are known. Its tail has no padding, and must last. */
	uint16_t unknown_misc; /* bits */
	/* May be NULL. Judges the rest of a sample. */
	void (*check)(struct harness *harness, const struct opened *opened,
		      const struct sample *sample);
};

/* It is due in the current interval. */
void records_expect(struct harness *harness, const struct due_record *due);

#endif
