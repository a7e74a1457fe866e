// SPDX-License-Identifier: GPL-2.0-only
/* An IBS record tells the truth about the registers, and about the instruction that was tagged. */
#include <inttypes.h>

#include "conformance/monitors/ibs_watch.h"

/* What a part without valid flags has: the flags themselves, fetch and op. */
#define DEFAULT_CAPABILITIES 7
#define CAPABILITY_LEAF 0x8000001b

struct trial {
	struct bench *bench;
	const struct ibs_engine *engine;
	const struct ibs_tag *tag;
	const struct sample *sample;
	uint64_t type;
};

static GHashTable *wrong_fields; /* so that each is reported once */

static bool is_first(const char *field)
{
	if (!wrong_fields)
		wrong_fields = g_hash_table_new(g_str_hash, g_str_equal);
	return g_hash_table_add(wrong_fields, (char *)field);
}

static void compare(const struct trial *trial, const char *check, const char *field, uint64_t found,
		    uint64_t wanted)
{
	const bool raw = g_str_equal(check, "ibs-raw");

	if (found != wanted && is_first(field))
		bench_fail(trial->bench,
			   (struct objection){ check, trial->engine->cpu->number,
					       .rule = raw ? "IBS-ABI-07" : "IBS-ABI-08" },
			   "a %ssample of %s has %s %#" PRIx64 ", not %#" PRIx64, raw ? "raw " : "",
			   trial->engine->kind->pmu, field, found, wanted);
}

static unsigned int list_registers(const struct ibs_engine *engine, uint32_t *msrs)
{
	const bool op = engine->id == IBS_OP;
	unsigned int count = 0;

	for (uint32_t msr = engine->kind->ctl;
	     msr <= (op ? DRY_IBS_DC_PHYSADDR : DRY_IBS_FETCH_PHYSADDR); msr++)
		msrs[count++] = msr;
	if (op && engine->caps.branch_target)
		msrs[count++] = DRY_IBS_BR_TARGET;
	if (op && engine->caps.data4)
		msrs[count++] = DRY_IBS_OP_DATA4;
	if (!op && engine->caps.fetch_extension)
		msrs[count++] = DRY_IBS_FETCH_EXTD_CTL;
	return count;
}

static void check_raw(const struct trial *trial)
{
	uint32_t msrs[DRY_IBS_MSR_COUNT], leaf[4], word;
	const unsigned int count = list_registers(trial->engine, msrs);
	const size_t size = sizeof(word) + count * sizeof(uint64_t);

	compare(trial, "ibs-raw", "size", trial->sample->raw_size, size);
	if (trial->sample->raw_size != size)
		return;
	dry_cpuid(trial->engine->cpu->identity, CAPABILITY_LEAF, 0, leaf);
	memcpy(&word, trial->sample->raw, sizeof(word));
	compare(trial, "ibs-raw", "capability word", word,
		leaf[DRY_EAX] & 1 ? leaf[DRY_EAX] : DEFAULT_CAPABILITIES);
	for (unsigned int i = 0; i < count; i++) {
		uint64_t value;

		memcpy(&value, trial->sample->raw + sizeof(word) + i * sizeof(value),
		       sizeof(value));
		compare(trial, "ibs-raw", dry_register_at(dry_ibs_registers, msrs[i])->name, value,
			ibs_register(trial->tag, msrs[i]));
	}
}

static void check_ip(const struct trial *trial)
{
	const struct ibs_engine *engine = trial->engine;
	const struct dry_instruction *instruction = &trial->tag->instruction;
	const bool exact = engine->id == IBS_FETCH || !engine->caps.rip_invalid ||
			   !(ibs_register(trial->tag, DRY_IBS_OP_DATA) & DRY_IBS_DATA_RIP_INVALID);
	const bool aborted = engine->id == IBS_FETCH &&
			     !(ibs_register(trial->tag, DRY_IBS_FETCH_CTL) & DRY_IBS_FETCH_COMP);
	const uint64_t tagged = aborted ? instruction->wrong_path : instruction->address;

	compare(trial, "ibs-ip", "ip", trial->sample->ip, exact ? tagged : engine->interrupted_ip);
	compare(trial, "ibs-ip", "EXACT_IP", !!(trial->sample->misc & PERF_RECORD_MISC_EXACT_IP),
		exact);
}

/* The stack is that of the interrupt, so no other ip fits it. */
static void check_callchain(const struct trial *trial)
{
	const struct sample *sample = trial->sample;
	uint64_t i = 0;

	while (i < sample->callchain_length && sample->callchain[i] >= (uint64_t)PERF_CONTEXT_MAX)
		i++;
	compare(trial, "ibs-callchain", "a call chain from",
		i < sample->callchain_length ? sample->callchain[i] : 0,
		trial->engine->interrupted_ip);
}

/* Of a store's two ops, only the first has the access. */
static enum dry_data_access access_of(const struct trial *trial)
{
	const struct dry_instruction *instruction = &trial->tag->instruction;
	const uint64_t data3 = ibs_register(trial->tag, DRY_IBS_OP_DATA3);

	if (trial->engine->id == IBS_FETCH ||
	    (instruction->ops > 1 && !(data3 & (DRY_IBS_DATA3_LD_OP | DRY_IBS_DATA3_ST_OP))))
		return DRY_NO_DATA;
	return instruction->access;
}

/* IBS-DAT-02, IBS-DAT-04, IBS-BUG-07. */
static bool level_is_told(const struct trial *trial)
{
	const struct dry_instruction *instruction = &trial->tag->instruction;
	const struct dry_ibs_caps *caps = &trial->engine->caps;
	const uint64_t data3 = ibs_register(trial->tag, DRY_IBS_OP_DATA3);

	if (instruction->data.level == DRY_L1)
		return true;
	if (!(caps->data3_bits & DRY_IBS_DATA3_L2_MISS) ||
	    (caps->erratum_1293 && data3 & (DRY_IBS_DATA3_MISS_NO_MAB | DRY_IBS_DATA3_SW_PF)))
		return false;
	return instruction->data.level == DRY_L2 || instruction->access == DRY_LOAD;
}

static void check_level(const struct trial *trial, union perf_mem_data_src source)
{
	static const struct {
		const char *name;
		unsigned int bit;
		unsigned int number;
	} levels[] = {
		[DRY_L1] = { "L1", PERF_MEM_LVL_L1, PERF_MEM_LVLNUM_L1 },
		[DRY_L2] = { "L2", PERF_MEM_LVL_L2, PERF_MEM_LVLNUM_L2 },
		[DRY_L3] = { "L3", PERF_MEM_LVL_L3, PERF_MEM_LVLNUM_L3 },
		[DRY_DRAM] = { "DRAM", PERF_MEM_LVL_LOC_RAM, PERF_MEM_LVLNUM_RAM },
	};
	const enum dry_level level = trial->tag->instruction.data.level;
	/* Before Zen 4, one code stands for L3 and for a neighbour's cache (IBS-DAT-05). */
	const bool vague = level == DRY_L3 && !trial->engine->caps.zen4;
	const unsigned int bits = source.mem_lvl & ~(vague ? PERF_MEM_LVL_REM_CCE1 : 0);
	const unsigned int number = source.mem_lvl_num;
	const bool missed_buffer =
		ibs_register(trial->tag, DRY_IBS_OP_DATA3) & DRY_IBS_DATA3_MISS_NO_MAB;

	if (bits == (levels[level].bit | PERF_MEM_LVL_HIT) &&
	    (!number || number == PERF_MEM_LVLNUM_NA || number == levels[level].number ||
	     (vague && number == PERF_MEM_LVLNUM_ANY_CACHE)))
		return;
	if (!level_is_told(trial) &&
	    (bits == PERF_MEM_LVL_NA || bits == (PERF_MEM_LVL_L1 | PERF_MEM_LVL_MISS) ||
	     (missed_buffer && bits == (PERF_MEM_LVL_LFB | PERF_MEM_LVL_HIT))))
		return;
	if (is_first(levels[level].name))
		bench_fail(
			trial->bench,
			(struct objection){ "ibs-data", trial->engine->cpu->number,
					    .rule = "IBS-ABI-08" },
			"a sample of ibs_op has mem_lvl %#x and mem_lvl_num %#x for data from %s",
			(unsigned int)source.mem_lvl, number, levels[level].name);
}

static void check_source(const struct trial *trial, enum dry_data_access access)
{
	static const unsigned int operations[] = { [DRY_NO_DATA] = PERF_MEM_OP_NA,
						   [DRY_LOAD] = PERF_MEM_OP_LOAD,
						   [DRY_STORE] = PERF_MEM_OP_STORE };
	const union perf_mem_data_src source = { .val = trial->sample->data_src };

	compare(trial, "ibs-data", "mem_op", source.mem_op, operations[access]);
	if (!access)
		return;
	check_level(trial, source);
	compare(trial, "ibs-data", "mem_dtlb", source.mem_dtlb,
		trial->tag->instruction.data.tlb_miss ? PERF_MEM_TLB_L2 | PERF_MEM_TLB_MISS
						      : PERF_MEM_TLB_L1 | PERF_MEM_TLB_HIT);
}

static void check_weight(const struct trial *trial, enum dry_data_access access)
{
	const struct dry_reference *data = &trial->tag->instruction.data;
	union perf_sample_weight wanted = { 0 }, found = { trial->sample->weight };

	if (access == DRY_LOAD && data->level != DRY_L1) {
		wanted.var1_dw = data->latency;
		if (trial->type & PERF_SAMPLE_WEIGHT_STRUCT)
			wanted.var2_w = dry_get_bits(ibs_register(trial->tag, DRY_IBS_OP_DATA),
						     DRY_IBS_DATA_TAG_TO_RET);
	}
	if (trial->type & PERF_SAMPLE_WEIGHT_STRUCT) {
		compare(trial, "ibs-data", "a third weight", found.var3_w, 0);
		found.var3_w = 0;
	}
	compare(trial, "ibs-data", "weight", found.full, wanted.full);
}

static void check_data(const struct trial *trial)
{
	const struct dry_reference *data = &trial->tag->instruction.data;
	const enum dry_data_access access = access_of(trial);

	if (trial->type & PERF_SAMPLE_ADDR)
		compare(trial, "ibs-data", "addr", trial->sample->addr, access ? data->address : 0);
	if (trial->type & PERF_SAMPLE_PHYS_ADDR)
		compare(trial, "ibs-data", "phys_addr", trial->sample->phys_addr,
			access ? data->physical : 0);
	if (trial->type & PERF_SAMPLE_DATA_SRC)
		check_source(trial, access);
	if (trial->type & PERF_SAMPLE_WEIGHT_TYPE)
		check_weight(trial, access);
}

static void see_user(struct bench *bench, const struct user_event *event)
{
	struct trial trial = { .bench = bench, .type = event->opened->attr.sample_type };

	if (event->kind != USER_SAMPLE || !ibs_has_had(event->opened))
		return;
	trial.engine = ibs_engine_serving(event->opened);
	if (!trial.engine || ibs_is_bogus(trial.engine)) {
		bench_fail(bench,
			   (struct objection){ "ibs-record", bench->cpu,
					       .rule = trial.engine ? "IBS-BUG-05" : "IBS-ABI-11" },
			   "%s has a record with no valid hardware sample behind it",
			   event->opened->event);
		return;
	}
	trial.tag = &trial.engine->served_tag;
	trial.sample = event->sample;
	if (trial.type & PERF_SAMPLE_RAW)
		check_raw(&trial);
	if (trial.type & PERF_SAMPLE_IP)
		check_ip(&trial);
	if (trial.type & PERF_SAMPLE_CALLCHAIN)
		check_callchain(&trial);
	check_data(&trial);
}

const struct monitor monitor_ibs_sample = {
	.user = see_user,
};
