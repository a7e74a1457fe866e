/* SPDX-License-Identifier: GPL-2.0-only */
/* What a buffer drops is counted, in LOST records and in PERF_FORMAT_LOST; and nothing else is. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_LOST_H
#define DRYPMU_CONFORMANCE_MONITORS_LOST_H

#include "conformance/harness/opened.h"

/* A record is about to be due in the buffer of @owner. */
void lost_see_buffer(struct harness *harness, const struct opened *owner);
/* One of @writer, which was or may have been due, has not come. False if the buffer had room. */
bool lost_take_missing(const struct opened *owner, const struct opened *writer, bool was_due);
/* Have the monitors surely seen every record that was meant for that buffer? */
bool lost_nothing(const struct opened *owner);

#endif
