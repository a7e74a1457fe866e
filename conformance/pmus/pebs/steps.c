// SPDX-License-Identifier: GPL-2.0-only
/*
 * Steps that lay out memory and look at what the counters, PEBS and the branch records have done.
 * None retires an instruction, so a case can check the effect of each single one that it runs.
 */
#include <inttypes.h>

#include "conformance/input/bit_list.h"
#include "conformance/steps/kind.h"
#include "models/capability.h"
#include "sim/msr.h"

#define FAULT "#GP"

/* Of a state with 64 entries, the most that leaf 1CH can list. */
#define LBR_STATE_SIZE (40 + 64 * 24)

/* The values that steps have named with "as". */
static GHashTable *named_values;

static void *ram_of(struct harness *harness, const cJSON *step, size_t size)
{
	const uint64_t address = json_get_u64(step, step_verb(step), 0);
	void *ram = sim_memory_at_linear(&harness->machine.memory, address, size, 0);

	if (!ram || address % sizeof(uint64_t))
		harness_give_up(harness, MESSAGE_ERROR, "there is no aligned RAM at %#" PRIx64,
				address);
	return ram;
}

static bool is_fault(const cJSON *expect)
{
	return g_strcmp0(cJSON_GetStringValue(expect), FAULT) == 0;
}

/* Returns whether the instruction and the case agree that it does not fault. */
static bool judge_fault(struct harness *harness, const cJSON *step, bool faulted)
{
	const bool expected = is_fault(json_get(step, "expect"));

	if (faulted != expected)
		step_fail(harness, "%s %#" PRIx64 " %s " FAULT, step_verb(step),
			  json_get_u64(step, step_verb(step), 0),
			  faulted ? "raised" : "did not raise");
	return !faulted && !expected;
}

/* The value that the member @key names, or 0 if @step has no such member. */
static uint64_t operand(struct harness *harness, const cJSON *step, const char *key)
{
	const char *name = json_get_string(step, key, NULL);
	const uint64_t *value;

	if (!name)
		return 0;
	value = named_values ? g_hash_table_lookup(named_values, name) : NULL;
	if (!value)
		harness_give_up(harness, MESSAGE_ERROR, "no step has named a value \"%s\"", name);
	return *value;
}

static void name_value(const char *name, uint64_t value)
{
	if (!named_values)
		named_values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_hash_table_insert(named_values, g_strdup(name), g_memdup2(&value, sizeof(value)));
}

static void judge_value(struct harness *harness, const cJSON *step, const char *what,
			uint64_t whole)
{
	g_autofree char *text = g_strdup_printf("of %s, which is %#" PRIx64, what, whole);
	const char *as = json_get_string(step, "as", NULL);
	uint64_t mask, value;

	bit_list_parse(json_get_string(step, "bits", "0-63"), &mask);
	value = (whole & mask) >> __builtin_ctzll(mask);
	value += operand(harness, step, "plus") - operand(harness, step, "minus");
	step_judge_count(harness, json_get(step, "expect"), text, value);
	if (as)
		name_value(as, value);
}

static void run_store(struct harness *harness, const cJSON *step)
{
	const cJSON *words = json_get(step, "words"), *word;
	uint64_t *ram = ram_of(harness, step, cJSON_GetArraySize(words) * sizeof(*ram));

	cJSON_ArrayForEach(word, words)
		json_to_u64(word, ram++);
}

static void run_load(struct harness *harness, const cJSON *step)
{
	g_autofree char *what =
		g_strdup_printf("the word at %#" PRIx64, json_get_u64(step, "load", 0));
	const uint64_t *ram = ram_of(harness, step, sizeof(*ram));

	judge_value(harness, step, what, *ram);
}

static void run_peek(struct harness *harness, const cJSON *step)
{
	const struct dry_register *source = sim_register_named(json_get_string(step, "peek", NULL));
	struct sim_cpu *cpu = harness_cpu(harness);
	enum dry_access result = DRY_ACCESS_NOT_MINE;
	uint64_t value = 0;

	sim_for_each_unit(id, cpu->units)
		if (result == DRY_ACCESS_NOT_MINE)
			result = sim_units[id]->read(cpu, source->address, &value);
	if (result == DRY_ACCESS_OK)
		judge_value(harness, step, source->name, value);
	else
		step_fail(harness, "no PMU of this CPU has %s", source->name);
}

static void run_rdpmc(struct harness *harness, const cJSON *step)
{
	const uint32_t ecx = json_get_u64(step, "rdpmc", 0);
	g_autofree char *what = g_strdup_printf("counter %#x", ecx);
	uint64_t value = 0;

	if (judge_fault(harness, step, !sim_rdpmc(harness_cpu(harness), ecx, &value)))
		judge_value(harness, step, what, value);
}

static struct dry_lbr *lbr_of(struct harness *harness)
{
	struct sim_cpu *cpu = harness_cpu(harness);

	if (!dry_capability_get(cpu->identity, DRY_CAP_LBR_ARCHITECTURAL))
		harness_give_up(harness, MESSAGE_ERROR, "this CPU has no architectural LBRs");
	return &cpu->lbr;
}

static void run_xsaves(struct harness *harness, const cJSON *step)
{
	dry_lbr_save(lbr_of(harness), ram_of(harness, step, LBR_STATE_SIZE));
}

static void run_xrstors(struct harness *harness, const cJSON *step)
{
	const void *state =
		json_get(step, "initial") ? NULL : ram_of(harness, step, LBR_STATE_SIZE);

	judge_fault(harness, step, dry_lbr_restore(lbr_of(harness), state) != DRY_ACCESS_OK);
	sim_unit_changed(harness_cpu(harness), SIM_LBR);
}

static bool check_bits(const cJSON *bits, struct json_problem *problem)
{
	uint64_t mask;

	return (bit_list_parse(bits->valuestring, &mask) && mask) ||
	       json_reject(problem, bits, "\"bits\" lists bits 0 to 63, as in \"8-11\"");
}

static bool check_peeked(const cJSON *name, struct json_problem *problem)
{
	return sim_register_named(name->valuestring) ||
	       json_reject(problem, name, "there is no register \"%s\"", name->valuestring);
}

static bool check_count_or_fault(const cJSON *expect, struct json_problem *problem)
{
	return is_fault(expect) || shape_check(&shape_count, expect, problem);
}

#define READING(verb, subject, expected)                                           \
	MEMBERS(REQUIRED(verb, subject), OPTIONAL("expect", expected),             \
		OPTIONAL("bits", SHAPE(SHAPE_STRING, .check = check_bits)),        \
		OPTIONAL("plus", &shape_string), OPTIONAL("minus", &shape_string), \
		OPTIONAL("as", &shape_string))

const struct step_kind pebs_steps[] = {
	{ run_store, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("store", &shape_number), REQUIRED("words", LIST_OF(&shape_number))),
	  NULL },
	{ run_load, STEP_ANYWHERE, READING("load", &shape_number, &shape_count), NULL },
	{ run_peek, STEP_ANYWHERE,
	  READING("peek", SHAPE(SHAPE_STRING, .check = check_peeked), &shape_count), NULL },
	{ run_rdpmc, STEP_ANYWHERE,
	  READING("rdpmc", RANGE(0, UINT32_MAX), SHAPE(SHAPE_ANY, .check = check_count_or_fault)),
	  NULL },
	{ run_xsaves, STEP_ANYWHERE, MEMBERS(REQUIRED("xsaves", &shape_number)), NULL },
	{ run_xrstors, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("xrstors", &shape_number), OPTIONAL("initial", &shape_true),
		  OPTIONAL("expect", ONE_OF(FAULT))),
	  NULL },
	{ 0 },
};
