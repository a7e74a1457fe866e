/* SPDX-License-Identifier: GPL-2.0-only */
/* A debug store in the mock's memory. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PEBS_STORE_H
#define DRYPMU_CONFORMANCE_UNIT_PEBS_STORE_H

#include "conformance/unit/counters/rig.h"

#define STORE_BUFFER (MOCK_MEMORY + 0x1000)
#define STORE_SIZE 0x8000

/* Offsets in the DS area. */
#define STORE_INDEX 0x28
#define STORE_MAXIMUM 0x30
#define STORE_THRESHOLD 0x38
#define STORE_RESET(n) (0x40 + 8 * (n))

/* As rig_start(), with an empty buffer whose threshold is at its end. */
void store_start(const char *part);
/* Of the mock's memory, which begins with the DS area. */
uint64_t store_get(size_t offset);
void store_set(size_t offset, uint64_t value);
/* Of the buffer. */
uint64_t store_word(unsigned int index);
/* General counter @n takes records of the event in @select, with that reset value and count. */
void store_sample(unsigned int n, uint64_t select, uint64_t period);

#endif
