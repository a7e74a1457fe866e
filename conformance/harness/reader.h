/* SPDX-License-Identifier: GPL-2.0-only */
/* The user's side of the ring buffers. It takes no simulated time. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_READER_H
#define DRYPMU_CONFORMANCE_HARNESS_READER_H

#include "conformance/harness/opened.h"
#include "conformance/harness/record.h"

struct aux_record {
	struct perf_event_header header;
	uint64_t offset;
	uint64_t size;
	uint64_t flags;
};

struct perf_event_mmap_page *reader_control_page(struct harness *harness,
						 const struct opened *opened);
const uint8_t *reader_aux_page(struct harness *harness, const struct opened *opened,
			       uint64_t offset);
/* How many bytes of records the kernel can write before the reader comes. */
uint64_t reader_room(struct harness *harness, const struct opened *opened);
/* Is the AUX buffer full of unread trace? Always false for a snapshot. */
bool reader_aux_is_full(struct harness *harness, const struct opened *opened);

/* Shows the monitors the records that are new, and leaves them unread. */
void reader_watch_records(struct harness *harness, struct opened *opened);
void reader_read_records(struct harness *harness, struct opened *opened);
/* Consumes what is there, or takes a snapshot. */
void reader_read_aux(struct harness *harness, struct opened *opened);

/* When no operation is under way: reads all records, and the data of prompt readers that woke. */
void reader_catch_up(struct harness *harness);

/* A copy of the record at @position, which stays unread; NULL unless a whole one is there. */
struct perf_event_header *reader_peek(struct harness *harness, const struct opened *opened,
				      uint64_t position);

/*
 * Parses a record in the buffer of @owner, as one of the first event after @previous (or NULL) that
 * can have written it. NULL if there is none.
 */
struct opened *reader_parse(const struct opened *owner, const struct perf_event_header *header,
			    const struct opened *previous, struct record *record);

#endif
