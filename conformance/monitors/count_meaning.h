/* SPDX-License-Identifier: GPL-2.0-only */
/* What a counter event means for one instruction. It takes nothing from a driver's tables. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_COUNT_MEANING_H
#define DRYPMU_CONFORMANCE_MONITORS_COUNT_MEANING_H

#include "conformance/harness/opened.h"

enum meaning {
	MEANS_UNKNOWN,	/* it is no event of the core counters */
	MEANS_ANYTHING, /* its count and its periods are not judged */
	MEANS_ENCODED,	/* whatever the hardware counts for its encoding */
	MEANS_NOTHING,
	MEANS_CYCLES,
	MEANS_INSTRUCTIONS,
	MEANS_BRANCHES,
	MEANS_TAKEN_BRANCHES,
	MEANS_MISPREDICTIONS,
	MEANS_PREDICTIONS,
	MEANS_FLUSHED_OPS,
	MEANS_STALLS,
	MEANS_LOADS,
	MEANS_STORES,
	MEANS_LOAD_MISSES,
	MEANS_STORE_MISSES,
	MEANS_DATA_MISSES,
	MEANS_FETCH_MISSES,
	MEANS_DTLB_MISSES,
	MEANS_ITLB_MISSES,
};

struct event_meaning {
	uint32_t type;
	uint32_t config;
	enum meaning meaning;
};

/* The type and config of a generic event. */
#define HARDWARE(event) PERF_TYPE_HARDWARE, PERF_COUNT_HW_##event
#define CACHE(cache, operation, result)                                       \
	PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_##cache |                     \
				    PERF_COUNT_HW_CACHE_OP_##operation << 8 | \
				    PERF_COUNT_HW_CACHE_RESULT_##result << 16

/* @table ends with MEANS_UNKNOWN. */
enum meaning meaning_in(const struct event_meaning *table, uint32_t type, uint64_t config);

/* A plural, such as "taken branches". */
const char *meaning_name(enum meaning meaning);
unsigned int meaning_occurrences(enum meaning meaning, const struct dry_instruction *instruction);

#endif
