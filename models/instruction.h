/* SPDX-License-Identifier: GPL-2.0-or-later OR MIT */
/*
 * One retired instruction, for the blocks that count or sample. The workload decides all of it,
 * timing included: the models are no pipeline. A core counts only the cycles of its instructions.
 */
#ifndef DRYPMU_MODELS_INSTRUCTION_H
#define DRYPMU_MODELS_INSTRUCTION_H

#include "models/core.h"

enum dry_data_access {
	DRY_NO_DATA,
	DRY_LOAD,
	DRY_STORE,
};

/* Where a fetch or a data access was satisfied. */
enum dry_level {
	DRY_L1,
	DRY_L2,
	DRY_L3,
	DRY_DRAM,
};

/* What answers a load at the level DRY_DRAM, which stands for everything beyond the core's L3. */
enum dry_supplier {
	DRY_BY_MEMORY,
	DRY_BY_NEAR_CACHE, /* of another core complex on the node */
	DRY_BY_FAR_CACHE,
	DRY_BY_PERSISTENT_MEMORY,
	DRY_BY_EXTENSION_MEMORY,
	DRY_BY_DEVICE,
	DRY_BY_EARLIER_MISS, /* the line was on its way already */
};

struct dry_reference {
	uint64_t address;
	uint64_t physical;
	enum dry_level level;
	uint16_t latency; /* beyond that of an L1 hit */
	bool tlb_miss;	  /* at both levels */

	/* For data only. */
	bool untranslated; /* the hardware can tell neither of its addresses */
	bool l2_tlb_hit;
	bool locked;
	bool uncached;
	enum dry_supplier supplier;
	bool remote;	   /* the supplier is on another node */
	bool modified;	   /* the line was dirty in the cache that supplied it */
	bool other_socket; /* the remote node is in another socket */
	bool streaming;	   /* a non-temporal store */
};

struct dry_instruction {
	uint64_t address;
	uint64_t target; /* of a taken branch */
	enum dry_flow_kind kind;
	uint8_t cpl;
	uint8_t target_cpl; /* after a far branch */
	uint8_t cycles;	    /* at least 1 */
	uint8_t ops;	    /* at least 1; a branch is the last, a data access the first */

	uint8_t length;
	uint8_t fused_length; /* of a compare that forms one op with this branch; else 0 */

	bool starts_fetch; /* the first instruction of a fetch block */
	struct dry_reference fetch;

	enum dry_data_access access;
	uint8_t width; /* bytes; a power of two */
	struct dry_reference data;

	/* After a mispredicted branch, work that was begun and thrown away. */
	bool mispredicted;
	uint8_t flushed_ops;
	uint8_t aborted_fetches;
	uint64_t wrong_path; /* the address of those fetches */
};

/* One round of a loop, which a block can take many times over at once. */
struct dry_lap {
	const struct dry_instruction *instructions;
	unsigned int count;
};

/* From L3, or from another core's cache. */
static inline bool dry_is_from_shared_cache(const struct dry_reference *data)
{
	return data->level == DRY_L3 || data->supplier == DRY_BY_NEAR_CACHE ||
	       data->supplier == DRY_BY_FAR_CACHE;
}

/* Any instruction that may change the flow, whether it did or not. */
static inline bool dry_is_branch(enum dry_flow_kind kind)
{
	return kind >= DRY_FLOW_NOT_TAKEN && kind <= DRY_FLOW_IRET;
}

/* The privilege level of the instruction after it. */
static inline uint8_t dry_cpl_after(const struct dry_instruction *instruction)
{
	return instruction->kind == DRY_FLOW_FAR || instruction->kind == DRY_FLOW_IRET
		       ? instruction->target_cpl
		       : instruction->cpl;
}

static inline bool dry_is_taken_branch(enum dry_flow_kind kind)
{
	return dry_is_branch(kind) && kind != DRY_FLOW_NOT_TAKEN;
}

#endif
