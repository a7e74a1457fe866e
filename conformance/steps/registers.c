// SPDX-License-Identifier: GPL-2.0-only
/* Steps that touch the hardware directly. */
#include <inttypes.h>

#include "conformance/harness/log.h"
#include "conformance/harness/workload.h"
#include "conformance/input/bit_list.h"
#include "conformance/input/identity.h"
#include "conformance/input/schema.h"
#include "conformance/steps/values.h"
#include "sim/msr.h"

/* On x86, and on ARC. */
static const char *const fault_words[] = { "#GP", "exception", NULL };

static bool expects_fault(const cJSON *step)
{
	const cJSON *expect = json_get(step, "expect");

	return cJSON_IsString(expect) && g_strv_contains(fault_words, expect->valuestring);
}

static const struct dry_register *register_of(const cJSON *step)
{
	return sim_register_named(json_get_string(step, step_verb(step), NULL));
}

static bool check_register_name(const cJSON *name, struct json_problem *problem)
{
	g_autoptr(GPtrArray) names = NULL;

	if (sim_register_named(name->valuestring))
		return true;
	names = g_ptr_array_new();
	for (unsigned int i = 0; sim_register_table(i); i++)
		for (const struct dry_register *entry = sim_register_table(i); entry->name; entry++)
			g_ptr_array_add(names, (char *)entry->name);
	g_ptr_array_add(names, NULL);
	return json_reject_unknown(problem, name, "register", name->valuestring,
				   (const char *const *)names->pdata);
}

/* Not an "enum": any letter case will do. */
static void suggest_registers(cJSON *schema)
{
	for (unsigned int i = 0; sim_register_table(i); i++)
		for (const struct dry_register *entry = sim_register_table(i); entry->name; entry++)
			schema_add_word(schema, "examples", entry->name);
}

static const struct shape shape_register = { SHAPE_STRING, .check = check_register_name,
					     .refine = suggest_registers };
static const struct shape shape_any = { .kind = SHAPE_ANY };

static void judge_fault(struct harness *harness, struct sim_event *event, bool faulted,
			bool expected)
{
	const struct dry_violation *fault = &event->cpu->fault;
	g_autofree char *text = NULL;

	if (faulted == expected)
		return;
	event->access.fault = faulted ? fault : NULL;
	text = log_describe_access(event);
	if (faulted)
		harness_fail(harness,
			     (struct failed_check){ "expect", harness->cpu, .rule = fault->rule,
						    .reason = fault->reason },
			     "%s", text);
	else
		step_fail(harness, "%s did not raise %s", text, log_fault_name(&harness->machine));
}

static const struct sim_unit *unit_with(const struct dry_register *target)
{
	for (enum sim_unit_id id = 0; id < SIM_UNITS; id++)
		if (sim_units[id]->peek &&
		    dry_register_at(sim_units[id]->registers, target->address))
			return sim_units[id];
	return NULL;
}

/* A block that is running moves its own registers, also while an instruction faults. */
static bool is_moving(const struct sim_cpu *cpu, uint32_t msr)
{
	for_each_pmu(pmu)
		if (pmu->tracing && pmu->tracing->moves && pmu->tracing->moves(cpu, msr))
			return true;
	return cpu->counting;
}

static void write_once(struct harness *harness, const struct dry_register *target, uint64_t value,
		       bool fault_expected)
{
	struct sim_cpu *cpu = harness_cpu(harness);
	struct sim_event event = { SIM_WRITE, cpu,
				   .access = { .msr = target->address, .value = value } };
	const struct sim_unit *unit = unit_with(target);
	g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	bool faulted;

	for (guint i = 0; unit && unit->registers[i].name; i++) {
		const uint64_t held = unit->peek(cpu, unit->registers[i].address);

		g_array_append_val(before, held);
	}
	faulted = !sim_wrmsr(cpu, target->address, value);
	judge_fault(harness, &event, faulted, fault_expected);
	for (guint i = 0; unit && faulted && i < before->len; i++) {
		const struct dry_register *entry = &unit->registers[i];

		if (!is_moving(cpu, entry->address) &&
		    unit->peek(cpu, entry->address) != g_array_index(before, uint64_t, i))
			step_fail(harness, "a write that faulted changed %s", entry->name);
	}
}

static void run_wrmsr(struct harness *harness, const cJSON *step)
{
	const struct dry_register *target = register_of(step);
	const uint64_t base = value_of(harness, target->fields, json_get(step, "value")).bits;
	const unsigned int ring = workload_enter_ring(harness, 0);
	const bool fault = expects_fault(step);
	const cJSON *value;
	uint64_t bits;

	if (bit_list_parse(json_get_string(step, "bits", ""), &bits))
		for (; bits; bits &= bits - 1)
			write_once(harness, target, base | (bits & -bits), fault);
	else if (json_get(step, "value"))
		write_once(harness, target, base, fault);
	cJSON_ArrayForEach(value, json_get(step, "values"))
		write_once(harness, target, value_of(harness, target->fields, value).bits, fault);
	if (json_get(step, "clear") && sim_rdmsr(harness_cpu(harness), target->address, &bits))
		write_once(harness, target,
			   bits & ~value_of(harness, target->fields, json_get(step, "clear")).bits,
			   fault);
	workload_enter_ring(harness, ring);
}

static bool check_wrmsr(const cJSON *step, struct json_problem *problem)
{
	const struct dry_field *fields = register_of(step)->fields;
	const cJSON *bits = json_get(step, "bits");
	const cJSON *values = json_get(step, "values");
	uint64_t mask;

	if (!!values + !!json_get(step, "clear") + (json_get(step, "value") || bits) != 1)
		return json_reject(
			problem, step,
			"a write needs one of \"values\", \"clear\", and \"value\" or \"bits\"");
	if (bits && !bit_list_parse(bits->valuestring, &mask))
		return json_reject(problem, bits, "\"bits\" lists bits 0 to 63, as in \"3,8-11\"");
	return value_check(fields, json_get(step, "value"), problem) &&
	       value_check(fields, json_get(step, "clear"), problem) &&
	       values_check(fields, values, problem);
}

static void run_rdmsr(struct harness *harness, const cJSON *step)
{
	const struct dry_register *source = register_of(step);
	struct sim_event event = { SIM_READ, harness_cpu(harness), .access.msr = source->address };
	const unsigned int ring = workload_enter_ring(harness, 0);
	const bool faulted = !sim_rdmsr(harness_cpu(harness), source->address, &event.access.value);
	char wanted[DRY_FIELDS_TEXT_SIZE], named[DRY_FIELDS_TEXT_SIZE];
	g_autofree char *text = NULL;
	struct value expected;

	workload_enter_ring(harness, ring);
	judge_fault(harness, &event, faulted, expects_fault(step));
	if (faulted || expects_fault(step) || !json_get(step, "expect"))
		return;
	expected = value_of(harness, source->fields, json_get(step, "expect"));
	if ((event.access.value & expected.mask) == expected.bits)
		return;
	text = log_describe_access(&event);
	step_fail(harness, "%s: expected %s, which differs in %s", text,
		  dry_fields_format(source->fields, expected.bits, wanted),
		  dry_fields_format(source->fields,
				    (event.access.value ^ expected.bits) & expected.mask, named));
}

static bool check_rdmsr(const cJSON *step, struct json_problem *problem)
{
	return expects_fault(step) ||
	       value_check(register_of(step)->fields, json_get(step, "expect"), problem);
}

static const char *const cpuid_registers[] = { "eax", "ebx", "ecx", "edx", NULL };

static void run_cpuid(struct harness *harness, const cJSON *step)
{
	const char *name = json_get_string(step, "cpuid", NULL);
	uint32_t leaf, subleaf, value[4];

	identity_parse_leaf_name(name, &leaf, &subleaf);
	dry_cpuid(harness_cpu(harness)->identity, leaf, subleaf, value);
	for (int i = DRY_EAX; i <= DRY_EDX; i++) {
		const uint64_t expected =
			json_get_u64(json_get(step, "expect"), cpuid_registers[i], value[i]);

		if (value[i] != expected)
			step_fail(harness, "CPUID %s has %s = %#x, not %#" PRIx64, name,
				  cpuid_registers[i], value[i], expected);
	}
}

static void run_reset(struct harness *harness, const cJSON *step)
{
	sim_cpu_reset(harness_cpu(harness),
		      g_str_equal(json_get_string(step, "reset", NULL), "warm"));
}

#define WRITE_MEMBERS(verb)                                                               \
	MEMBERS(REQUIRED(verb, &shape_register), OPTIONAL("value", &shape_any),           \
		OPTIONAL("values", LIST_OF(&shape_any)), OPTIONAL("bits", &shape_string), \
		OPTIONAL("clear", &shape_any),                                            \
		OPTIONAL("expect", SHAPE(SHAPE_STRING, .choices = fault_words)))
#define READ_MEMBERS(verb) MEMBERS(REQUIRED(verb, &shape_register), OPTIONAL("expect", &shape_any))

const struct step_kind register_steps[] = {
	{ run_wrmsr, STEP_ANYWHERE, WRITE_MEMBERS("wrmsr"), check_wrmsr },
	{ run_wrmsr, STEP_ANYWHERE, WRITE_MEMBERS("sr"), check_wrmsr },
	{ run_rdmsr, STEP_ANYWHERE, READ_MEMBERS("rdmsr"), check_rdmsr },
	{ run_rdmsr, STEP_ANYWHERE, READ_MEMBERS("lr"), check_rdmsr },
	{ run_cpuid, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("cpuid", &shape_leaf_name),
		  REQUIRED("expect",
			   SHAPE(SHAPE_MAP, .choices = cpuid_registers, .element = &shape_number))),
	  NULL },
	{ run_reset, STEP_ANYWHERE, MEMBERS(REQUIRED("reset", ONE_OF("warm", "cold"))), NULL },
	{ 0 },
};
