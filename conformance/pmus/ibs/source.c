// SPDX-License-Identifier: GPL-2.0-only
/* An IBS record's PERF_SAMPLE_DATA_SRC describes the access, as far as the hardware can tell. */
#include "conformance/pmus/ibs/engines.h"

/* PERF_MEM_LVLNUM_UNC, which older headers lack. */
#define LVLNUM_UNCACHED 8
#define REMOTE_LEVELS (PERF_MEM_LVL_REM_RAM1 | PERF_MEM_LVL_REM_CCE2)

/* Where data came from, in perf's two notations. With a bit, the number is optional. */
struct origin {
	const char *name;
	unsigned int bit;
	unsigned int number;
};

static const struct origin levels[] = {
	[DRY_L1] = { "L1", PERF_MEM_LVL_L1, PERF_MEM_LVLNUM_L1 },
	[DRY_L2] = { "L2", PERF_MEM_LVL_L2, PERF_MEM_LVLNUM_L2 },
	[DRY_L3] = { "L3", PERF_MEM_LVL_L3, PERF_MEM_LVLNUM_L3 },
};
static const struct origin suppliers[] = {
	[DRY_BY_MEMORY] = { "DRAM", PERF_MEM_LVL_LOC_RAM, PERF_MEM_LVLNUM_RAM },
	[DRY_BY_NEAR_CACHE] = { "a near cache", PERF_MEM_LVL_REM_CCE1, PERF_MEM_LVLNUM_ANY_CACHE },
	[DRY_BY_FAR_CACHE] = { "a far cache", PERF_MEM_LVL_REM_CCE2, PERF_MEM_LVLNUM_ANY_CACHE },
	[DRY_BY_PERSISTENT_MEMORY] = { "persistent memory", 0, PERF_MEM_LVLNUM_PMEM },
	[DRY_BY_EXTENSION_MEMORY] = { "extension memory", 0, PERF_MEM_LVLNUM_CXL },
	[DRY_BY_DEVICE] = { "a device", PERF_MEM_LVL_IO, PERF_MEM_LVLNUM_IO },
	[DRY_BY_EARLIER_MISS] = { "an earlier miss", PERF_MEM_LVL_LFB, PERF_MEM_LVLNUM_LFB },
};
static const struct origin remote_memory = { "remote DRAM", PERF_MEM_LVL_REM_RAM1,
					     PERF_MEM_LVLNUM_RAM };
static const struct origin uncached_memory = { "uncached memory", PERF_MEM_LVL_UNC,
					       LVLNUM_UNCACHED };
/* Before Zen 4, one code stands for both (IBS-DAT-05). */
static const struct origin l3_or_near_cache = { "L3 or a near cache",
						PERF_MEM_LVL_L3 | PERF_MEM_LVL_REM_CCE1,
						PERF_MEM_LVLNUM_ANY_CACHE };

#define fail(harness, engine, field, format, ...)                                       \
	harness_fail(harness,                                                           \
		     (struct failed_check){ "ibs-data", (engine)->cpu->number,          \
					    .rule = "IBS-ABI-08", .symptom = (field) }, \
		     "a sample of %s has %s " format, (engine)->kind->pmu, field, __VA_ARGS__)

static const struct origin *origin_of(const struct dry_reference *data, bool zen4)
{
	const bool special_memory = data->supplier == DRY_BY_PERSISTENT_MEMORY ||
				    data->supplier == DRY_BY_EXTENSION_MEMORY;

	if (!zen4 && (data->level == DRY_L3 || data->supplier == DRY_BY_NEAR_CACHE))
		return &l3_or_near_cache;
	if (data->level != DRY_DRAM)
		return &levels[data->level];
	if (data->supplier != DRY_BY_MEMORY && (zen4 || !special_memory))
		return &suppliers[data->supplier];
	if (data->uncached)
		return &uncached_memory;
	return data->remote ? &remote_memory : &suppliers[DRY_BY_MEMORY];
}

static bool has_number(union perf_mem_data_src source)
{
	return source.mem_lvl_num && source.mem_lvl_num != PERF_MEM_LVLNUM_NA;
}

static bool names(union perf_mem_data_src source, const struct origin *origin)
{
	const unsigned int bits = source.mem_lvl & ~PERF_MEM_LVL_HIT;

	if (bits != origin->bit)
		return false;
	/* What is no cache and no DRAM need not be called a hit. */
	if (!(source.mem_lvl & PERF_MEM_LVL_HIT) && bits && bits != PERF_MEM_LVL_IO)
		return false;
	return source.mem_lvl_num == origin->number || (bits && !has_number(source));
}

/* IBS-DAT-02, IBS-DAT-04, IBS-BUG-07. */
static bool origin_is_told(const struct ibs_engine *engine)
{
	const struct dry_instruction *instruction = &engine->served_tag.instruction;
	const uint64_t data3 = ibs_register(&engine->served_tag, DRY_IBS_OP_DATA3);

	if (instruction->data.level == DRY_L1)
		return true;
	if (!(engine->caps.data3_bits & DRY_IBS_DATA3_L2_MISS) ||
	    (engine->caps.erratum_1293 &&
	     data3 & (DRY_IBS_DATA3_MISS_NO_MAB | DRY_IBS_DATA3_SW_PF)))
		return false;
	return instruction->data.level == DRY_L2 || instruction->access == DRY_LOAD;
}

/* Does it say no more than DATA3 does? */
static bool is_modest(const struct ibs_engine *engine, union perf_mem_data_src source)
{
	const uint64_t data3 = ibs_register(&engine->served_tag, DRY_IBS_OP_DATA3);

	return source.mem_lvl == PERF_MEM_LVL_NA ||
	       source.mem_lvl == (PERF_MEM_LVL_L1 | PERF_MEM_LVL_MISS) ||
	       (data3 & DRY_IBS_DATA3_UC_MEM_ACC && names(source, &uncached_memory)) ||
	       (data3 & DRY_IBS_DATA3_MISS_NO_MAB &&
		names(source, &suppliers[DRY_BY_EARLIER_MISS]));
}

static void check_origin(struct harness *harness, const struct ibs_engine *engine,
			 union perf_mem_data_src source)
{
	const struct dry_reference *data = &engine->served_tag.instruction.data;
	const struct origin *origin = origin_of(data, engine->caps.zen4);
	/* To perf, another core of the same node may be remote too. */
	const bool either = origin->bit & PERF_MEM_LVL_REM_CCE1;
	const bool remote = source.mem_remote || source.mem_lvl & REMOTE_LEVELS;

	if (!origin_is_told(engine) && is_modest(engine, source))
		return;
	if (!(engine->caps.data3_bits & DRY_IBS_DATA3_L2_MISS) && data->level > DRY_L2 &&
	    names(source, &levels[DRY_L2]))
		harness_fail(
			harness,
			(struct failed_check){ "ibs-data", engine->cpu->number,
					       .rule = "IBS-ABI-08",
					       .symptom = "L2 hit without a flag" },
			"a sample of %s has mem_lvl L2 for data from %s, on a part with no L2Miss flag",
			engine->kind->pmu, origin->name);
	else if (!names(source, origin) &&
		 !(origin == &l3_or_near_cache && names(source, &levels[DRY_L3])))
		fail(harness, engine, "mem_lvl", "%#x and mem_lvl_num %#x for data from %s",
		     (unsigned int)source.mem_lvl, (unsigned int)source.mem_lvl_num, origin->name);
	else if (remote != data->remote && !either)
		fail(harness, engine, "mem_remote", "%d for data from %s on %s node", remote,
		     origin->name, data->remote ? "another" : "this");
}

/* Hops are optional. From PERF_MEM_HOPS_1 on they leave the node, and refine mem_remote. */
static void check_hops(struct harness *harness, const struct ibs_engine *engine,
		       union perf_mem_data_src source)
{
	const bool remote = engine->served_tag.instruction.data.remote;

	if (source.mem_hops && (source.mem_hops >= PERF_MEM_HOPS_1) != remote)
		fail(harness, engine, "mem_hops", "%d for data from %s node", source.mem_hops,
		     remote ? "another" : "this");
	else if (remote && !source.mem_remote && (source.mem_hops || has_number(source)))
		fail(harness, engine, "mem_lvl_num", "%#x and mem_hops %d, but no mem_remote",
		     (unsigned int)source.mem_lvl_num, source.mem_hops);
}

/* IBS-DAT-07, IBS-BUG-08. */
static void check_snoop(struct harness *harness, const struct ibs_engine *engine,
			union perf_mem_data_src source)
{
	const struct dry_reference *data = &engine->served_tag.instruction.data;
	const bool told = origin_is_told(engine) &&
			  engine->caps.data2_bits & DRY_IBS_DATA2_CACHE_HIT_ST &&
			  (engine->caps.zen4 || data->supplier != DRY_BY_FAR_CACHE);

	if (source.mem_snoop & PERF_MEM_SNOOP_HITM ? !data->modified : data->modified && told)
		fail(harness, engine, "mem_snoop", "%#x for a line that %s cache had modified",
		     (unsigned int)source.mem_snoop, data->modified ? "a" : "no");
}

static unsigned int tlb_outcome(const struct dry_reference *data)
{
	if (data->untranslated)
		return PERF_MEM_TLB_NA;
	if (data->tlb_miss)
		return PERF_MEM_TLB_L2 | PERF_MEM_TLB_MISS;
	return (data->l2_tlb_hit ? PERF_MEM_TLB_L2 : PERF_MEM_TLB_L1) | PERF_MEM_TLB_HIT;
}

static void compare(struct harness *harness, const struct ibs_engine *engine, const char *field,
		    unsigned int found, unsigned int wanted)
{
	if (found != wanted)
		fail(harness, engine, field, "%#x, not %#x", found, wanted);
}

static void check_source(struct harness *harness, const struct ibs_engine *engine,
			 union perf_mem_data_src source)
{
	static const unsigned int operations[] = { [DRY_NO_DATA] = PERF_MEM_OP_NA,
						   [DRY_LOAD] = PERF_MEM_OP_LOAD,
						   [DRY_STORE] = PERF_MEM_OP_STORE };
	const struct dry_reference *data = &engine->served_tag.instruction.data;
	const enum dry_data_access access = ibs_served_access(engine);

	compare(harness, engine, "mem_op", source.mem_op, operations[access]);
	if (!access) {
		compare(harness, engine, "mem_lvl", source.mem_lvl, PERF_MEM_LVL_NA);
		compare(harness, engine, "mem_dtlb", source.mem_dtlb, PERF_MEM_TLB_NA);
		return;
	}
	check_origin(harness, engine, source);
	if (origin_is_told(engine))
		check_hops(harness, engine, source);
	check_snoop(harness, engine, source);
	compare(harness, engine, "mem_dtlb", source.mem_dtlb, tlb_outcome(data));
	compare(harness, engine, "mem_lock", source.mem_lock & PERF_MEM_LOCK_LOCKED,
		data->locked ? PERF_MEM_LOCK_LOCKED : 0);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct ibs_engine *engine =
		event->kind == USER_SAMPLE ? ibs_engine_serving(event->opened) : NULL;

	if (engine && !event->opened->has_unknown_term &&
	    event->opened->attr.sample_type & PERF_SAMPLE_DATA_SRC)
		check_source(harness, engine,
			     (union perf_mem_data_src){ .val = event->sample->data_src });
}

const struct monitor monitor_ibs_source = {
	.user = see_user,
};
