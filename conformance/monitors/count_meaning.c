// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/count_meaning.h"

enum meaning meaning_in(const struct event_meaning *table, uint32_t type, uint64_t config)
{
	while (table->meaning && (table->type != type || table->config != config))
		table++;
	return table->meaning;
}

const char *meaning_name(enum meaning meaning)
{
	static const char *const names[] = {
		[MEANS_UNKNOWN] = "unknown events",
		[MEANS_ANYTHING] = "events",
		[MEANS_ENCODED] = "such events",
		[MEANS_NOTHING] = "events that never happen",
		[MEANS_CYCLES] = "cycles",
		[MEANS_INSTRUCTIONS] = "instructions",
		[MEANS_BRANCHES] = "branches, taken or not",
		[MEANS_TAKEN_BRANCHES] = "taken branches",
		[MEANS_MISPREDICTIONS] = "mispredicted branches",
		[MEANS_PREDICTIONS] = "predicted branches",
		[MEANS_FLUSHED_OPS] = "flush bubbles",
		[MEANS_STALLS] = "stalled cycles",
		[MEANS_LOADS] = "loads",
		[MEANS_STORES] = "stores",
		[MEANS_LOAD_MISSES] = "load misses",
		[MEANS_STORE_MISSES] = "store misses",
		[MEANS_DATA_MISSES] = "data cache misses",
		[MEANS_FETCH_MISSES] = "instruction cache misses",
		[MEANS_DTLB_MISSES] = "data TLB misses",
		[MEANS_ITLB_MISSES] = "instruction TLB misses",
	};

	return names[meaning];
}

unsigned int meaning_occurrences(enum meaning meaning, const struct dry_instruction *instruction)
{
	const bool data_miss = instruction->access && instruction->data.level != DRY_L1;

	switch (meaning) {
	case MEANS_CYCLES:
		return instruction->cycles;
	case MEANS_INSTRUCTIONS:
		return 1;
	case MEANS_BRANCHES:
		return dry_is_branch(instruction->kind);
	case MEANS_TAKEN_BRANCHES:
		return dry_is_taken_branch(instruction->kind);
	case MEANS_MISPREDICTIONS:
		return instruction->mispredicted;
	case MEANS_PREDICTIONS:
		return dry_is_branch(instruction->kind) && !instruction->mispredicted;
	case MEANS_FLUSHED_OPS:
		return instruction->mispredicted ? instruction->flushed_ops : 0;
	case MEANS_STALLS:
		return instruction->cycles - 1;
	case MEANS_LOADS:
		return instruction->access == DRY_LOAD;
	case MEANS_STORES:
		return instruction->access == DRY_STORE;
	case MEANS_LOAD_MISSES:
		return data_miss && instruction->access == DRY_LOAD;
	case MEANS_STORE_MISSES:
		return data_miss && instruction->access == DRY_STORE;
	case MEANS_DATA_MISSES:
		return data_miss;
	case MEANS_FETCH_MISSES:
		return instruction->starts_fetch && instruction->fetch.level != DRY_L1;
	case MEANS_DTLB_MISSES:
		return instruction->access && instruction->data.tlb_miss;
	case MEANS_ITLB_MISSES:
		return instruction->starts_fetch && instruction->fetch.tlb_miss;
	default:
		return 0;
	}
}
