// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pebs/memory.h"

/* By which an instruction takes longer than its access to the cache. */
#define PIPELINE_CYCLES 3
#define STORE_HIT DRY_BIT(0)

enum place {
	IN_L1,
	IN_FILL_BUFFER,
	IN_L2,
	IN_L3,
	MODIFIED_IN_OTHER_CORE,
	IN_MEMORY,
	IN_REMOTE_MEMORY,
	UNCACHED,
	PLACES,
};

/* A code of 0 is "unknown". */
static const struct layout {
	uint8_t codes[PLACES];
	uint16_t tlb_miss, locked;
} layouts[] = {
	[DRY_SOURCE_NEHALEM] = { { 1, 2, 3, 4, 6, 0xa, 0xb, 0xf }, 0, 0 },
	[DRY_SOURCE_SANDY_BRIDGE] = { { 1, 2, 3, 4, 7, 0xa, 0xb, 0xf }, DRY_BIT(4), DRY_BIT(5) },
	[DRY_SOURCE_GRACEMONT] = { { 1, 2, 3, 4, 6, 0xa, 0xa, 0xf }, DRY_BIT(5), DRY_BIT(4) },
	[DRY_SOURCE_CRESTMONT] = { { 1, 2, 3, 4, 8, 0xa, 0xb, 0xf }, DRY_BIT(6), DRY_BIT(5) },
	[DRY_SOURCE_LION_COVE] = { { 1, 3, 5, 8, 0xd, 0x11, 0x11, 0 }, DRY_BIT(10), DRY_BIT(11) },
};

static enum place place_of(const struct dry_reference *data)
{
	if (data->uncached)
		return UNCACHED;
	if (data->supplier == DRY_BY_EARLIER_MISS)
		return IN_FILL_BUFFER;
	if (dry_is_from_shared_cache(data))
		return data->modified ? MODIFIED_IN_OTHER_CORE : IN_L3;
	if (data->level == DRY_DRAM)
		return data->remote ? IN_REMOTE_MEMORY : IN_MEMORY;
	return data->level == DRY_L1 ? IN_L1 : IN_L2;
}

/* Is one of these counters that of the load or the store latency facility? */
static bool has_facility(const struct dry_counters *counters, uint64_t served)
{
	const struct dry_microarchitecture *core = counters->caps.core;

	dry_for_each_counter(number, served & DRY_GLOBAL_PMCS) {
		const uint16_t code = counters->counters[number].select;

		if (code && (code == core->load_latency_event || code == core->store_event))
			return true;
	}
	return false;
}

struct dry_pebs_memory dry_pebs_memory_of(const struct dry_pebs *pebs,
					  const struct dry_instruction *instruction,
					  uint64_t served)
{
	const struct dry_microarchitecture *core = pebs->counters->caps.core;
	const struct layout *layout = &layouts[core->source_layout];
	const struct dry_reference *data = &instruction->data;
	const bool measured = has_facility(pebs->counters, served);
	const uint64_t latency = dry_data_latency(instruction);
	struct dry_pebs_memory memory = { data->address, 0, 0 };

	if (!instruction->access || (!measured && pebs->caps.format < 2))
		return (struct dry_pebs_memory){ 0 };
	/* PEBS-REC-02. */
	if (core->id == DRY_GOLDMONT || core->id == DRY_GOLDMONT_PLUS)
		return memory;
	if (measured)
		memory.source = (data->tlb_miss ? layout->tlb_miss : 0) |
				(data->locked ? layout->locked : 0);
	if (measured && (instruction->access == DRY_LOAD || core->split_latency)) {
		memory.source |= layout->codes[place_of(data)];
		memory.latency =
			core->split_latency ? latency << 32 | (latency + PIPELINE_CYCLES) : latency;
	} else if (instruction->access == DRY_STORE && data->level == DRY_L1) {
		memory.source |= STORE_HIT;
	}
	return memory;
}
