/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes the fields of a record or a read() one after another, and never past its end. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_CURSOR_H
#define DRYPMU_CONFORMANCE_HARNESS_CURSOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct cursor {
	const uint8_t *next;
	size_t left;
	bool overrun;
};

/* NULL from the first overrun on. */
static inline const void *cursor_take(struct cursor *cursor, uint64_t count, size_t size)
{
	const uint8_t *start = cursor->next;

	cursor->overrun |= count > cursor->left / size;
	if (cursor->overrun)
		return NULL;
	cursor->next += count * size;
	cursor->left -= count * size;
	return start;
}

/* 0 unless the field is @present. */
static inline uint64_t cursor_number(struct cursor *cursor, bool present, size_t size)
{
	const void *bytes = present ? cursor_take(cursor, 1, size) : NULL;
	uint64_t number = 0;

	if (bytes)
		memcpy(&number, bytes, size);
	return number;
}

static inline uint64_t cursor_word(struct cursor *cursor, bool present)
{
	return cursor_number(cursor, present, sizeof(uint64_t));
}

static inline bool cursor_is_at_end(const struct cursor *cursor)
{
	return !cursor->overrun && !cursor->left;
}

#endif
