/* SPDX-License-Identifier: GPL-2.0-only */
/* struct read_format, as read() gives it and as records hold it. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_READING_H
#define DRYPMU_CONFORMANCE_HARNESS_READING_H

#include "conformance/harness/cursor.h"

/* What its format lacks is zero. */
struct reading {
	uint64_t format;
	uint64_t count; /* of entries */
	uint64_t time_enabled;
	uint64_t time_running;
	struct cursor entries;
};

struct reading_entry {
	uint64_t value;
	uint64_t id;
	uint64_t lost;
};

struct reading reading_take(struct cursor *cursor, uint64_t format);
struct reading_entry reading_entry(const struct reading *reading, uint64_t index);
uint64_t reading_size(uint64_t format, uint64_t count);

#endif
