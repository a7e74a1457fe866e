/* SPDX-License-Identifier: GPL-2.0-only */
/* Follows the kernel actions of a case, if its job asks. observation.h says what they are. */
#ifndef DRYPMU_CONFORMANCE_OBSERVE_ACTIONS_H
#define DRYPMU_CONFORMANCE_OBSERVE_ACTIONS_H

#include "conformance/harness/harness.h"

/* Before the kernel boots. */
void actions_begin(struct harness *harness);
/* The case has come to its natural end. */
void actions_complete(void);

void actions_see_hardware(struct harness *harness, const struct sim_event *event);
/* records.c */
void actions_see_record(struct harness *harness, const struct opened *opened, uint64_t position);

/* The rest is for this folder. */

/* @told is TAG_RESULT or TAG_RECORD. @subject may be NULL, and is not compared. */
void actions_add(struct harness *harness, const char *told, unsigned int cpu, const char *text,
		 const char *subject);
/* The rounds of a sweep go by the shape of the code, so nothing after one can be compared. */
void actions_stop(void);

/* calls.c: puts itself between the harness and the kernel. */
void calls_observe(struct harness *harness);
/* fill.c */
void fill_see_output(struct harness *harness, const struct sim_event *event);
void fill_tell(struct harness *harness, unsigned int cpu);

#endif
