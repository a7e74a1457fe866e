// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/reading.h"

#include <linux/perf_event.h>

#define TIMES (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)

static unsigned int entry_words(uint64_t format)
{
	return 1 + __builtin_popcountll(format & (PERF_FORMAT_ID | PERF_FORMAT_LOST));
}

uint64_t reading_size(uint64_t format, uint64_t count)
{
	return (__builtin_popcountll(format & (PERF_FORMAT_GROUP | TIMES)) +
		count * entry_words(format)) *
	       sizeof(uint64_t);
}

/* The times follow the first word, which for a single event is its value. */
struct reading reading_take(struct cursor *cursor, uint64_t format)
{
	struct reading reading = { format, 1, .entries = *cursor };
	const uint64_t first = cursor_word(cursor, true);

	reading.time_enabled = cursor_word(cursor, format & PERF_FORMAT_TOTAL_TIME_ENABLED);
	reading.time_running = cursor_word(cursor, format & PERF_FORMAT_TOTAL_TIME_RUNNING);
	if (format & PERF_FORMAT_GROUP) {
		reading.count = first;
		reading.entries = *cursor;
		cursor_take(cursor, first, entry_words(format) * sizeof(uint64_t));
	} else {
		cursor_take(cursor, entry_words(format) - 1, sizeof(uint64_t));
	}
	return reading;
}

struct reading_entry reading_entry(const struct reading *reading, uint64_t index)
{
	const uint64_t format = reading->format;
	struct cursor cursor = reading->entries;
	struct reading_entry entry;

	cursor_take(&cursor, index * entry_words(format), sizeof(uint64_t));
	entry.value = cursor_word(&cursor, true);
	if (!(format & PERF_FORMAT_GROUP))
		cursor_take(&cursor, __builtin_popcountll(format & TIMES), sizeof(uint64_t));
	entry.id = cursor_word(&cursor, format & PERF_FORMAT_ID);
	entry.lost = cursor_word(&cursor, format & PERF_FORMAT_LOST);
	return entry;
}
