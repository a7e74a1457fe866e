// SPDX-License-Identifier: GPL-2.0-only
/* An IBS record agrees with the registers, and with the instruction that was tagged. */
#include <inttypes.h>

#include "conformance/monitors/sample_registers.h"
#include "conformance/pmus/ibs/engines.h"
#include "conformance/pmus/ibs/period.h"

/* What a part without valid flags has: the flags themselves, fetch and op. */
#define DEFAULT_CAPABILITIES 7
#define CAPABILITY_LEAF 0x8000001b

struct ibs_record {
	struct harness *harness;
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

static void compare(const struct ibs_record *record, const char *check, const char *field,
		    uint64_t found, uint64_t wanted)
{
	const bool raw = g_str_equal(check, "ibs-raw");

	if (found != wanted && !record->engine->opened->has_unknown_term && is_first(field))
		harness_fail(record->harness,
			     (struct failed_check){ check, record->engine->cpu->number,
						    .rule = raw ? "IBS-ABI-07" : "IBS-ABI-08",
						    .symptom = field },
			     "a %ssample of %s has %s %#" PRIx64 ", not %#" PRIx64,
			     raw ? "raw " : "", record->engine->kind->pmu, field, found, wanted);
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

/*
 * The flag vouches for other fields too, such as the page size, so it stays when the address is
 * hidden. Returns it if it is lost.
 */
static uint64_t check_address_flag(const struct ibs_record *record, uint32_t msr, uint64_t found)
{
	const uint64_t flag = msr == DRY_IBS_FETCH_CTL	? DRY_IBS_FETCH_PHY_ADDR_VALID
			      : msr == DRY_IBS_OP_DATA3 ? DRY_IBS_DATA3_PHY_ADDR_VALID
							: 0;
	const uint64_t lost = ibs_register(record->tag, msr) & flag & ~found;

	if (lost && !record->engine->opened->has_unknown_term)
		harness_fail(
			record->harness,
			(struct failed_check){ "ibs-raw", record->engine->cpu->number,
					       .rule = "PERF-REC-08",
					       .symptom = "flag of a hidden address" },
			"an unprivileged user's raw sample of %s has lost the flag for a valid physical address",
			record->engine->kind->pmu);
	return lost;
}

static void check_register(const struct ibs_record *record, uint32_t msr, uint64_t found)
{
	const char *name = dry_register_at(dry_ibs_registers, msr)->name;
	const bool hides = ibs_history(record->engine->opened)->unprivileged;

	if (hides)
		found |= check_address_flag(record, msr, found);
	if (!hides || (msr != DRY_IBS_FETCH_PHYSADDR && msr != DRY_IBS_DC_PHYSADDR))
		compare(record, "ibs-raw", name, found, ibs_register(record->tag, msr));
	else if (found)
		harness_fail(record->harness,
			     (struct failed_check){ "ibs-leak", record->engine->cpu->number,
						    .rule = "IBS-ABI-19" },
			     "a raw sample for an unprivileged user has %s", name);
}

static void check_raw(const struct ibs_record *record)
{
	uint32_t msrs[DRY_IBS_MSR_COUNT], leaf[4], word;
	const unsigned int count = list_registers(record->engine, msrs);
	const size_t size = sizeof(word) + count * sizeof(uint64_t);

	compare(record, "ibs-raw", "size", record->sample->raw_size, size);
	if (record->sample->raw_size != size)
		return;
	dry_cpuid(record->engine->cpu->identity, CAPABILITY_LEAF, 0, leaf);
	memcpy(&word, record->sample->raw, sizeof(word));
	compare(record, "ibs-raw", "capability word", word,
		leaf[DRY_EAX] & 1 ? leaf[DRY_EAX] : DEFAULT_CAPABILITIES);
	for (unsigned int i = 0; i < count; i++) {
		uint64_t value;

		memcpy(&value, record->sample->raw + sizeof(word) + i * sizeof(value),
		       sizeof(value));
		check_register(record, msrs[i], value);
	}
}

static void check_ip(const struct ibs_record *record)
{
	const struct ibs_engine *engine = record->engine;

	compare(record, "ibs-ip", "ip", record->sample->ip, ibs_served_ip(engine));
	compare(record, "ibs-ip", "EXACT_IP", !!(record->sample->misc & PERF_RECORD_MISC_EXACT_IP),
		ibs_served_is_exact(engine));
	compare(record, "ibs-ip", "CPU mode", record->sample->misc & PERF_RECORD_MISC_CPUMODE_MASK,
		ibs_served_ip(engine) & DRY_BIT(63) ? PERF_RECORD_MISC_KERNEL
						    : PERF_RECORD_MISC_USER);
}

/* The stack is that of the interrupt, so no other ip fits it. */
static void check_callchain(const struct ibs_record *record)
{
	const struct sample *sample = record->sample;
	uint64_t i = 0;

	while (i < sample->callchain_length && sample->callchain[i] >= (uint64_t)PERF_CONTEXT_MAX)
		i++;
	compare(record, "ibs-callchain", "a call chain from",
		i < sample->callchain_length ? sample->callchain[i] : 0,
		record->engine->interrupted.ip);
}

static void check_weight(const struct ibs_record *record, enum dry_data_access access)
{
	const struct dry_reference *data = &record->tag->instruction.data;
	union perf_sample_weight wanted = { 0 }, found = { record->sample->weight };

	if (access == DRY_LOAD && data->level != DRY_L1) {
		wanted.var1_dw = data->latency;
		if (record->type & PERF_SAMPLE_WEIGHT_STRUCT)
			wanted.var2_w = dry_get_bits(ibs_register(record->tag, DRY_IBS_OP_DATA),
						     DRY_IBS_DATA_TAG_TO_RET);
	}
	if (record->type & PERF_SAMPLE_WEIGHT_STRUCT) {
		compare(record, "ibs-data", "a third weight", found.var3_w, 0);
		found.var3_w = 0;
	}
	compare(record, "ibs-data", "weight", found.full, wanted.full);
}

static void check_data(const struct ibs_record *record)
{
	const struct dry_reference *data = &record->tag->instruction.data;
	const enum dry_data_access access = ibs_served_access(record->engine);
	const bool known = access && !data->untranslated;

	if (record->type & PERF_SAMPLE_ADDR)
		compare(record, "ibs-data", "addr", record->sample->addr,
			known ? data->address : 0);
	if (record->type & PERF_SAMPLE_PHYS_ADDR)
		compare(record, "ibs-data", "phys_addr", record->sample->phys_addr,
			known ? data->physical : 0);
	if (record->type & PERF_SAMPLE_WEIGHT_TYPE)
		check_weight(record, access);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	struct ibs_record record = { .harness = harness, .type = event->opened->attr.sample_type };

	if (event->kind != USER_SAMPLE || !ibs_has_had(event->opened))
		return;
	record.engine = ibs_engine_serving(event->opened);
	if (!record.engine && ibs_take_late_record(event->opened))
		return;
	if (!record.engine || ibs_is_bogus(record.engine)) {
		harness_fail(harness,
			     (struct failed_check){ "ibs-record", harness->cpu,
						    .rule = record.engine ? "IBS-BUG-05"
									  : "IBS-ABI-11" },
			     "%s has a record with no valid hardware sample behind it",
			     event->opened->event);
		return;
	}
	record.tag = &record.engine->served_tag;
	record.sample = event->sample;
	if (record.type & PERF_SAMPLE_RAW)
		check_raw(&record);
	if (record.type & PERF_SAMPLE_IP)
		check_ip(&record);
	if (record.type & PERF_SAMPLE_CALLCHAIN &&
	    opened_chains_mode(event->opened, record.engine->interrupted.in_user))
		check_callchain(&record);
	check_data(&record);
	sample_check_registers(harness, event->opened, event->sample, &record.engine->interrupted);
}

const struct monitor monitor_ibs_sample = {
	.user = see_user,
};
