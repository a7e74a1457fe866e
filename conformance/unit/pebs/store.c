// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pebs/store.h"

#include <string.h>

uint64_t store_get(size_t offset)
{
	uint64_t value;

	memcpy(&value, mock.memory + offset, sizeof(value));
	return value;
}

void store_set(size_t offset, uint64_t value)
{
	memcpy(mock.memory + offset, &value, sizeof(value));
}

uint64_t store_word(unsigned int index)
{
	return store_get(STORE_BUFFER - MOCK_MEMORY + sizeof(uint64_t) * index);
}

void store_start(const char *part)
{
	rig_start(part);
	store_set(0x20, STORE_BUFFER);
	store_set(STORE_INDEX, STORE_BUFFER);
	store_set(STORE_MAXIMUM, STORE_BUFFER + STORE_SIZE);
	store_set(STORE_THRESHOLD, STORE_BUFFER + STORE_SIZE);
	rig_write(DRY_DS_AREA, MOCK_MEMORY);
}

void store_sample(unsigned int n, uint64_t select, uint64_t period)
{
	store_set(STORE_RESET(n), SHORT_OF(period));
	rig_write(DRY_PERFEVTSEL(n), COUNTING | select);
	rig_write(DRY_PMC(n), -period);
	rig_write(DRY_PEBS_ENABLE, rig_read(DRY_PEBS_ENABLE) | DRY_GLOBAL_PMC(n));
}
