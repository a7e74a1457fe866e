// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pebs/record.h"

#include <string.h>

#include "models/counters/metrics.h"
#include "models/pebs/memory.h"

#define BASIC_SIZE DRY_MASK(63, 48)
#define BASIC_RETIRE_LATENCY DRY_MASK(47, 32)
#define METRICS_FOLLOW 3
#define SLOTS DRY_FIXED_COUNTER(DRY_SLOTS_COUNTER)

#define ARCH_HEADER_64_BIT DRY_BIT(30)
#define ARCH_RETIRE_LATENCY_VALID DRY_BIT(16)
#define ARCH_COUNTS \
	(DRY_ARCH_PEBS_GENERAL_COUNTS | DRY_ARCH_PEBS_FIXED_COUNTS | DRY_ARCH_PEBS_METRICS)
#define XSTATE_SSE DRY_BIT(1)

/* What every format draws on. */
struct facts {
	const struct dry_pebs *pebs;
	const struct dry_instruction *instruction;
	uint64_t served;
	uint64_t tsc;
	struct dry_pebs_memory memory;
	struct dry_registers registers;
};

static void append(struct dry_pebs_record *record, const void *words, size_t bytes)
{
	memcpy(record->words + record->size, words, bytes);
	record->size += bytes / sizeof(uint64_t);
}

#define PUT(...) append(record, (uint64_t[]){ __VA_ARGS__ }, sizeof((uint64_t[]){ __VA_ARGS__ }))

/* PEBS-REC-01, PEBS-REC-02. */
static void put_fixed(struct dry_pebs_record *record, const struct facts *facts)
{
	const struct dry_pebs *pebs = facts->pebs;
	const uint64_t *general = facts->registers.general;
	const unsigned int format = pebs->caps.format;

	PUT(facts->registers.flags,
	    pebs->caps.trap ? facts->instruction->target : facts->instruction->address);
	/* AX, BX, CX, DX, SI, DI, BP and SP. */
	PUT(general[0], general[3], general[1], general[2], general[6], general[7], general[5],
	    general[4]);
	append(record, general + 8, 8 * sizeof(*general));
	if (format >= 1)
		PUT(format >= 3 ? facts->served : pebs->counters->global_status,
		    facts->memory.address, facts->memory.source, facts->memory.latency);
	if (format >= 2)
		PUT(facts->instruction->address, 0);
	if (format >= 3)
		PUT(facts->tsc);
}

static void put_gprs(struct dry_pebs_record *record, const struct facts *facts)
{
	PUT(facts->registers.flags, facts->instruction->target);
	append(record, facts->registers.general, sizeof(facts->registers.general));
}

static void put_branches(struct dry_pebs_record *record, const struct dry_lbr *lbr,
			 unsigned int count)
{
	const unsigned int start = record->size;

	for (unsigned int age = 0; age < count && age < lbr->depth; age++)
		append(record, dry_lbr_entry(lbr, age), sizeof(struct dry_lbr_entry));
	record->branch_words = record->size - start;
}

/* PEBS-REC-06. */
static void put_counts(struct dry_pebs_record *record, const struct dry_counters *counters,
		       uint64_t included, bool metrics)
{
	PUT(included, metrics ? METRICS_FOLLOW : 0);
	dry_for_each_counter(number, included)
		PUT(counters->counters[number].count);
	if (metrics) {
		PUT(counters->counters[SLOTS].count, dry_metrics_read(counters));
		record->groups |= DRY_PEBS_METRICS;
	}
}

static bool is_adaptive(const struct dry_counters *counters, uint64_t served)
{
	dry_for_each_counter(number, served & DRY_GLOBAL_PMCS)
		if (counters->counters[number].select & DRY_EVTSEL_ADAPTIVE)
			return true;
	dry_for_each_counter(n, served >> DRY_GLOBAL_FIRST_FIXED)
		if (counters->fixed_ctrl & DRY_FIXED_ADAPTIVE(n))
			return true;
	return false;
}

/* PEBS-REC-03, PEBS-REC-04. */
static void put_adaptive(struct dry_pebs_record *record, const struct facts *facts)
{
	const struct dry_pebs *pebs = facts->pebs;
	const struct dry_counters *counters = pebs->counters;
	const uint64_t groups = is_adaptive(counters, facts->served) ? pebs->data_cfg : 0;
	const uint64_t included =
		(dry_get_bits(groups, DRY_PEBS_GENERAL_COUNTS) |
		 dry_get_bits(groups, DRY_PEBS_FIXED_COUNTS) << DRY_GLOBAL_FIRST_FIXED) &
		counters->caps.present;

	record->groups = groups & ~DRY_PEBS_METRICS;
	PUT((uint32_t)groups, facts->instruction->address, facts->served, facts->tsc);
	if (groups & DRY_PEBS_MEMORY)
		PUT(facts->memory.address, facts->memory.source, facts->memory.latency, 0);
	if (groups & DRY_PEBS_GPRS)
		put_gprs(record, facts);
	if (groups & DRY_PEBS_XMMS)
		append(record, facts->registers.xmm, sizeof(facts->registers.xmm));
	if (groups & DRY_PEBS_LBRS)
		put_branches(record, pebs->lbr, dry_get_bits(groups, DRY_PEBS_LBR_ENTRIES) + 1);
	if (groups & (DRY_PEBS_COUNTS | DRY_PEBS_METRICS))
		put_counts(record, counters, groups & DRY_PEBS_COUNTS ? included : 0,
			   groups & DRY_PEBS_METRICS && included >> SLOTS & 1);
	record->words[0] =
		dry_set_bits(record->words[0], BASIC_SIZE, sizeof(uint64_t) * record->size);
	if (pebs->caps.retire_latency)
		record->words[0] = dry_set_bits(record->words[0], BASIC_RETIRE_LATENCY,
						facts->instruction->cycles);
}

/* The counters that allow it, of the kinds that @groups asks for. */
static uint64_t counts_to_include(const struct dry_counters *counters, uint64_t groups)
{
	const uint64_t kinds = (groups & DRY_ARCH_PEBS_GENERAL_COUNTS ? DRY_GLOBAL_PMCS : 0) |
			       (groups & DRY_ARCH_PEBS_FIXED_COUNTS ? ~DRY_GLOBAL_PMCS : 0);
	uint64_t included = 0;

	dry_for_each_counter(number, counters->caps.present & kinds)
		if (counters->counters[number].cfg_c & DRY_ARCH_PEBS_COUNT_ALLOWED)
			included |= DRY_BIT(number);
	return included;
}

/* PEBS-ARCH-01. */
static void put_architectural(struct dry_pebs_record *record, const struct facts *facts)
{
	const struct dry_counters *counters = facts->pebs->counters;
	const struct dry_lbr *lbr = facts->pebs->lbr;
	uint64_t groups = 0, branches;

	dry_for_each_counter(number, facts->served)
		groups |= counters->counters[number].cfg_c &
			  ~(DRY_CFG_C_RELOAD | DRY_ARCH_PEBS_COUNT_ALLOWED);
	branches = dry_get_bits(groups, DRY_ARCH_PEBS_LBRS);
	PUT(groups | ARCH_HEADER_64_BIT, 0);
	PUT(facts->instruction->address, facts->served, facts->tsc,
	    facts->instruction->cycles | ARCH_RETIRE_LATENCY_VALID, 0, 0);
	if (groups & DRY_ARCH_PEBS_MEMORY)
		PUT(facts->memory.address, 0, 0, 0, 0, facts->memory.source, facts->memory.latency,
		    0);
	if (groups & DRY_ARCH_PEBS_GPRS) {
		put_gprs(record, facts);
		PUT(0, 0);
	}
	if (groups & DRY_ARCH_PEBS_XMMS) {
		PUT(XSTATE_SSE, 0);
		append(record, facts->registers.xmm, sizeof(facts->registers.xmm));
	}
	if (branches) {
		PUT(0, lbr->control, lbr->depth, 0, 0, 0);
		put_branches(record, lbr, branches < 3 ? 8 * branches : lbr->depth);
	}
	if (groups & ARCH_COUNTS)
		put_counts(record, counters, counts_to_include(counters, groups),
			   groups & DRY_ARCH_PEBS_METRICS);
	/* The index counts in units of 16 bytes. */
	if (record->size % 2)
		PUT(0);
	record->words[0] |= sizeof(uint64_t) * record->size;
}

void dry_pebs_compose(const struct dry_pebs *pebs, const struct dry_instruction *instruction,
		      uint64_t served, struct dry_pebs_record *record)
{
	const struct dry_clock *clock = pebs->counters->core->clock;
	struct facts facts = {
		.pebs = pebs,
		.instruction = instruction,
		.served = served,
		.tsc = dry_clock_tsc_at(clock, clock->cycle),
		.memory = dry_pebs_memory_of(pebs, instruction, served),
	};

	if (pebs->port->registers)
		pebs->port->registers(pebs->port->context, instruction, &facts.registers);
	record->size = record->branch_words = 0;
	record->served = served;
	record->groups = 0;
	if (pebs->caps.architectural)
		put_architectural(record, &facts);
	else if (pebs->caps.format >= 4)
		put_adaptive(record, &facts);
	else
		put_fixed(record, &facts);
}
