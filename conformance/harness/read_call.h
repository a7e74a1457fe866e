/* SPDX-License-Identifier: GPL-2.0-only */
/* read() on an event. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_READ_CALL_H
#define DRYPMU_CONFORMANCE_HARNESS_READ_CALL_H

#include "conformance/harness/opened.h"
#include "conformance/harness/reading.h"

/* More than the kernel gives for any group. */
#define READ_CALL_ROOM 0x4000

/* Returns its result, and leaves the values in @opened. */
long read_call(struct harness *harness, struct opened *opened, size_t room);

/* How many entries a reading of @opened has, if its group is as the case made it. */
unsigned int read_call_members(const struct harness *harness, const struct opened *opened);
/* The event of that entry; NULL if there is no telling. */
struct opened *read_call_member(const struct harness *harness, const struct opened *opened,
				const struct reading *reading, uint64_t index);

#endif
