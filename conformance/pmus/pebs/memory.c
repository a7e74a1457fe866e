// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/pebs/memory.h"

#include "conformance/pmus/core/counts.h"

/* Linux has an older and a newer way to name a level, and may use either. */
static bool names_level(union perf_mem_data_src source, const struct dry_reference *data)
{
	const unsigned int remote = PERF_MEM_LVL_REM_RAM1 | PERF_MEM_LVL_REM_RAM2;
	unsigned int number = PERF_MEM_LVLNUM_RAM, bits = PERF_MEM_LVL_LOC_RAM | remote;

	if (data->supplier == DRY_BY_EARLIER_MISS) {
		number = PERF_MEM_LVLNUM_LFB;
		bits = PERF_MEM_LVL_LFB;
	} else if (dry_is_from_shared_cache(data)) {
		number = PERF_MEM_LVLNUM_L3;
		bits = PERF_MEM_LVL_L3;
	} else if (data->level != DRY_DRAM) {
		number = data->level == DRY_L1 ? PERF_MEM_LVLNUM_L1 : PERF_MEM_LVLNUM_L2;
		bits = data->level == DRY_L1 ? PERF_MEM_LVL_L1 : PERF_MEM_LVL_L2;
	}
	return source.mem_lvl_num == number ||
	       (source.mem_lvl & bits && source.mem_lvl & PERF_MEM_LVL_HIT);
}

/* PEBS-REC-05, for an event of the load or the store latency facility. */
static const char *judge_source(union perf_mem_data_src source,
				const struct dry_instruction *instruction,
				const struct dry_microarchitecture *core)
{
	const struct dry_reference *data = &instruction->data;
	const bool loads = instruction->access == DRY_LOAD;

	if (!(source.mem_op & (loads ? PERF_MEM_OP_LOAD : PERF_MEM_OP_STORE)))
		return "the wrong kind of access";
	if (!loads && !core->split_latency) {
		if (!!(source.mem_lvl & PERF_MEM_LVL_HIT) != (data->level == DRY_L1))
			return "the wrong level";
	} else if (!data->uncached && !names_level(source, data)) {
		return "the wrong level";
	}
	if (core->source_layout == DRY_SOURCE_NEHALEM)
		return NULL;
	if (!!(source.mem_dtlb & PERF_MEM_TLB_MISS) != data->tlb_miss)
		return "the wrong outcome in the TLB";
	return !!(source.mem_lock & PERF_MEM_LOCK_LOCKED) != data->locked ? "the wrong lock" : NULL;
}

static const char *judge_weight(const struct sample *sample, const struct taken *taken)
{
	const union perf_sample_weight weight = { .full = sample->weight };
	const unsigned int latency = dry_data_latency(&taken->instruction);
	const bool is_split = taken->cpu->counters.caps.core->split_latency;

	if (taken->instruction.access == DRY_STORE && !is_split)
		return NULL;
	if (sample->type & PERF_SAMPLE_WEIGHT)
		return weight.full != latency ? "the wrong weight" : NULL;
	/* A whole instruction takes longer than its access. */
	return weight.var1_dw != latency || (is_split && weight.var2_w <= latency)
		       ? "the wrong weight"
		       : NULL;
}

/* XREG-LAT-01. */
static bool measures_latency(const struct opened *opened, const struct dry_microarchitecture *core)
{
	const uint16_t code = opened->attr.config;

	return core_event_of(opened)->kind && code &&
	       (code == core->load_latency_event || code == core->store_event);
}

const char *pebs_memory_problem(const struct harness *harness, const struct opened *opened,
				const struct sample *sample, const struct taken *taken)
{
	const struct dry_microarchitecture *core = taken->cpu->counters.caps.core;
	const struct dry_instruction *instruction = &taken->instruction;
	const union perf_mem_data_src source = { .val = sample->data_src };
	const union perf_sample_weight weight = { .full = sample->weight };
	const bool measures = measures_latency(opened, core);
	const bool has_address =
		instruction->access && (measures || taken->cpu->pebs.caps.format >= 2);

	if (sample->type & PERF_SAMPLE_ADDR &&
	    sample->addr != (has_address ? instruction->data.address : 0))
		return "the wrong data address";
	if (!harness_kernel_has(harness, FEATURE_KNOWN_CPU))
		return NULL;
	/* PEBS-REC-03. */
	if (sample->type & PERF_SAMPLE_WEIGHT_STRUCT && weight.var3_w &&
	    weight.var3_w != instruction->cycles)
		return "the wrong retire latency";
	if (!measures) {
		const enum dry_event_kind kind = core_event_of(opened)->kind;

		return (kind == DRY_EVENT_LOADS && source.mem_op & PERF_MEM_OP_STORE) ||
				       (kind == DRY_EVENT_STORES &&
					source.mem_op & PERF_MEM_OP_LOAD)
			       ? "the wrong kind of access"
			       : NULL;
	}
	return (sample->type & PERF_SAMPLE_WEIGHT_TYPE ? judge_weight(sample, taken) : NULL)
		       ?: (sample->type & PERF_SAMPLE_DATA_SRC
				   ? judge_source(source, instruction, core)
				   : NULL);
}
