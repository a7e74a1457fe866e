/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's ring buffer and its AUX area, drained into the file as `perf record` does. */
#ifndef DRYPMU_CONFORMANCE_RECORD_RING_H
#define DRYPMU_CONFORMANCE_RECORD_RING_H

#include "conformance/record/stalls.h"

/* Ends the process if the kernel refuses the sizes. */
struct ring *ring_map(struct recording *recording);
struct perf_event_mmap_page *ring_control_page(const struct ring *ring);

/* For a trace that is read by thread: what is drained from now on belongs to this one. */
void ring_set_thread(struct ring *ring, int tid, unsigned int queue);

/* Takes note of the new records, which are of the thread with @stalls unless that is NULL. */
void ring_count(struct ring *ring, struct stalls *stalls);
void ring_drain(struct ring *ring);
void ring_take_snapshot(struct ring *ring);
/* Warns of what was lost, and returns a summary of what was recorded. Free it with g_free(). */
char *ring_sum_up(const struct ring *ring);

#endif
