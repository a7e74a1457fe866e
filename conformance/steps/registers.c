// SPDX-License-Identifier: GPL-2.0-only
/* Steps that touch the hardware directly. */
#include <inttypes.h>

#include "conformance/bench/log.h"
#include "conformance/input/bit_list.h"
#include "conformance/input/identity.h"
#include "conformance/steps/values.h"
#include "sim/msr.h"

#define FAULT "#GP"

static bool expects_fault(const cJSON *step)
{
	const cJSON *expect = json_get(step, "expect");

	return cJSON_IsString(expect) && g_str_equal(expect->valuestring, FAULT);
}

static const struct dry_register *register_of(const cJSON *step, const char *verb)
{
	return sim_register_named(json_get_string(step, verb, NULL));
}

static bool check_register_name(const cJSON *name, struct json_problem *problem)
{
	g_autoptr(GPtrArray) names = NULL;

	if (sim_register_named(name->valuestring))
		return true;
	names = g_ptr_array_new();
	for (const struct dry_register *const *table = sim_register_tables; *table; table++)
		for (const struct dry_register *entry = *table; entry->name; entry++)
			g_ptr_array_add(names, (char *)entry->name);
	g_ptr_array_add(names, NULL);
	return json_reject_unknown(problem, name, "register", name->valuestring,
				   (const char *const *)names->pdata);
}

static const struct shape shape_register = { SHAPE_STRING, .check = check_register_name };
static const struct shape shape_any = { .kind = SHAPE_ANY };

static void judge_fault(struct bench *bench, enum sim_event_kind kind, struct sim_access *access,
			bool faulted, bool expected)
{
	const struct dry_violation *fault = &bench_cpu(bench)->fault;
	g_autofree char *text = NULL;

	if (faulted == expected)
		return;
	access->fault = faulted ? fault : NULL;
	text = log_describe_access(kind, access);
	if (faulted)
		bench_fail(bench,
			   (struct objection){ "expect", bench->cpu, .rule = fault->rule,
					       .reason = fault->reason },
			   "%s", text);
	else
		step_fail(bench, "%s did not raise #GP", text);
}

static void peek_all(const struct sim_cpu *cpu, GArray *values)
{
	for (const struct dry_register *entry = dry_pt_registers; entry->name; entry++) {
		const uint64_t value = dry_pt_peek(&cpu->pt, entry->address);

		g_array_append_val(values, value);
	}
}

/* A running trace moves these on its own, also while an instruction faults. */
static bool is_moving(const struct sim_cpu *cpu, uint32_t msr)
{
	return dry_pt_peek(&cpu->pt, DRY_RTIT_STATUS) & DRY_STATUS_TRIGGER_EN &&
	       (msr == DRY_RTIT_STATUS || msr == DRY_RTIT_OUTPUT_MASK_PTRS);
}

static void write_once(struct bench *bench, uint32_t msr, uint64_t value, bool fault_expected)
{
	struct sim_cpu *cpu = bench_cpu(bench);
	g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	bool faulted;

	peek_all(cpu, before);
	faulted = !sim_wrmsr(cpu, msr, value);
	judge_fault(bench, SIM_WRITE, &(struct sim_access){ .msr = msr, .value = value }, faulted,
		    fault_expected);
	for (guint i = 0; faulted && i < before->len; i++) {
		const struct dry_register *entry = &dry_pt_registers[i];

		if (!is_moving(cpu, entry->address) &&
		    dry_pt_peek(&cpu->pt, entry->address) != g_array_index(before, uint64_t, i))
			step_fail(bench, "a write that raised #GP changed %s", entry->name);
	}
}

static void run_wrmsr(struct bench *bench, const cJSON *step)
{
	const struct dry_register *target = register_of(step, "wrmsr");
	const uint64_t base = value_of(bench, target->fields, json_get(step, "value")).bits;
	const bool fault = expects_fault(step);
	const cJSON *value;
	uint64_t bits;

	if (bit_list_parse(json_get_string(step, "bits", ""), &bits))
		for (; bits; bits &= bits - 1)
			write_once(bench, target->address, base | (bits & -bits), fault);
	else if (json_get(step, "value"))
		write_once(bench, target->address, base, fault);
	cJSON_ArrayForEach(value, json_get(step, "values"))
		write_once(bench, target->address, value_of(bench, target->fields, value).bits,
			   fault);
}

static bool check_values(const struct dry_field *fields, const cJSON *values,
			 struct json_problem *problem)
{
	const cJSON *value;

	cJSON_ArrayForEach(value, values)
		if (!value_check(fields, value, problem))
			return false;
	return true;
}

static bool check_wrmsr(const cJSON *step, struct json_problem *problem)
{
	const struct dry_field *fields = register_of(step, "wrmsr")->fields;
	const cJSON *bits = json_get(step, "bits");
	const cJSON *values = json_get(step, "values");
	uint64_t mask;

	if (!values == !(json_get(step, "value") || bits))
		return json_reject(problem, step,
				   "\"wrmsr\" needs either \"values\", or \"value\" or \"bits\"");
	if (bits && !bit_list_parse(bits->valuestring, &mask))
		return json_reject(problem, bits, "\"bits\" lists bits 0 to 63, as in \"3,8-11\"");
	return value_check(fields, json_get(step, "value"), problem) &&
	       check_values(fields, values, problem);
}

static void run_rdmsr(struct bench *bench, const cJSON *step)
{
	const struct dry_register *source = register_of(step, "rdmsr");
	struct sim_access access = { .msr = source->address };
	const bool faulted = !sim_rdmsr(bench_cpu(bench), access.msr, &access.value);
	char wanted[DRY_FIELDS_TEXT_SIZE], named[DRY_FIELDS_TEXT_SIZE];
	g_autofree char *text = NULL;
	struct value expected;

	judge_fault(bench, SIM_READ, &access, faulted, expects_fault(step));
	if (faulted || expects_fault(step) || !json_get(step, "expect"))
		return;
	expected = value_of(bench, source->fields, json_get(step, "expect"));
	if ((access.value & expected.mask) == expected.bits)
		return;
	text = log_describe_access(SIM_READ, &access);
	step_fail(bench, "%s: expected %s, which differs in %s", text,
		  dry_fields_format(source->fields, expected.bits, wanted),
		  dry_fields_format(source->fields, (access.value ^ expected.bits) & expected.mask,
				    named));
}

static bool check_rdmsr(const cJSON *step, struct json_problem *problem)
{
	return expects_fault(step) ||
	       value_check(register_of(step, "rdmsr")->fields, json_get(step, "expect"), problem);
}

static const char *const cpuid_registers[] = { "eax", "ebx", "ecx", "edx", NULL };

static void run_cpuid(struct bench *bench, const cJSON *step)
{
	const char *name = json_get_string(step, "cpuid", NULL);
	uint32_t leaf, subleaf, value[4];

	identity_parse_leaf_name(name, &leaf, &subleaf);
	dry_cpuid(bench_cpu(bench)->identity, leaf, subleaf, value);
	for (int i = DRY_EAX; i <= DRY_EDX; i++) {
		const uint64_t expected =
			json_get_u64(json_get(step, "expect"), cpuid_registers[i], value[i]);

		if (value[i] != expected)
			step_fail(bench, "CPUID %s has %s = %#x, not %#" PRIx64, name,
				  cpuid_registers[i], value[i], expected);
	}
}

static void run_topa(struct bench *bench, const cJSON *step)
{
	uint64_t address = json_get_u64(step, "topa", 0);
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(step, "entries")) {
		const uint64_t value = value_of(bench, dry_topa_entry_fields, entry).bits;
		void *ram = sim_memory_at(&bench->machine.memory, address, sizeof(value));

		if (!ram)
			bench_give_up(bench, REMARK_ERROR, "there is no RAM at %#" PRIx64, address);
		memcpy(ram, &value, sizeof(value));
		address += sizeof(value);
	}
}

static bool check_topa(const cJSON *step, struct json_problem *problem)
{
	return check_values(dry_topa_entry_fields, json_get(step, "entries"), problem);
}

static void run_reset(struct bench *bench, const cJSON *step)
{
	sim_cpu_reset(bench_cpu(bench), g_str_equal(json_get_string(step, "reset", NULL), "warm"));
}

static void run_vmx(struct bench *bench, const cJSON *step)
{
	const bool on = g_str_equal(json_get_string(step, "vmx", NULL), "on");

	if (bench->kernel)
		bench->kernel->set_vmx(bench->cpu, on);
	else
		sim_execute(bench_cpu(bench), on ? SIM_VMXON : SIM_VMXOFF, 0);
}

static void run_stall(struct bench *bench, const cJSON *step)
{
	dry_pt_stall_output(&bench_cpu(bench)->pt, json_get_u64(step, "stall_output", 0));
	sim_cpu_changed(bench_cpu(bench));
}

const struct step_kind register_steps[] = {
	{ run_wrmsr, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("wrmsr", &shape_register), OPTIONAL("value", &shape_any),
		  OPTIONAL("values", LIST_OF(&shape_any)), OPTIONAL("bits", &shape_string),
		  OPTIONAL("expect", ONE_OF(FAULT))),
	  check_wrmsr },
	{ run_rdmsr, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("rdmsr", &shape_register), OPTIONAL("expect", &shape_any)),
	  check_rdmsr },
	{ run_cpuid, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("cpuid", &shape_leaf_name),
		  REQUIRED("expect",
			   SHAPE(SHAPE_MAP, .choices = cpuid_registers, .element = &shape_number))),
	  NULL },
	{ run_topa, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("topa", &shape_number), REQUIRED("entries", LIST_OF(&shape_any))),
	  check_topa },
	{ run_reset, STEP_ANYWHERE, MEMBERS(REQUIRED("reset", ONE_OF("warm", "cold"))), NULL },
	{ run_vmx, STEP_ANYWHERE, MEMBERS(REQUIRED("vmx", ONE_OF("on", "off"))), NULL },
	{ run_stall, STEP_ANYWHERE, MEMBERS(REQUIRED("stall_output", RANGE(1, 10000000))), NULL },
	{ 0 },
};
