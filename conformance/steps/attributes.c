// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/steps/attributes.h"

#include <asm/perf_regs.h>
#include <stddef.h>

#include "conformance/steps/kind.h"

#define OFFSET(member) offsetof(struct perf_event_attr, member)
#define FLAGS (OFFSET(read_format) + sizeof(__u64))
#define AUX_ACTION (OFFSET(aux_sample_size) + sizeof(__u32))

/* The two differ in size, so that a mix-up shows. */
#define DEFAULT_REGS_INTR (1 << PERF_REG_X86_IP | 1 << PERF_REG_X86_CS)
#define DEFAULT_REGS_USER (DEFAULT_REGS_INTR | 1 << PERF_REG_X86_SS)
#define DEFAULT_STACK_USER 64

/* Each list of names is in the order of their bits. */
#define NAMES_OR_NUMBER(...) OPTIONS(LIST_OF(ONE_OF(__VA_ARGS__)), &shape_number)
#define BITS(...) SHAPE(SHAPE_EITHER, .options = NAMES_OR_NUMBER(__VA_ARGS__))

static const struct shape shape_sample_type = {
	SHAPE_EITHER,
	.options = NAMES_OR_NUMBER("IP", "TID", "TIME", "ADDR", "READ", "CALLCHAIN", "ID", "CPU",
				   "PERIOD", "STREAM_ID", "RAW", "BRANCH_STACK", "REGS_USER",
				   "STACK_USER", "WEIGHT", "DATA_SRC", "IDENTIFIER", "TRANSACTION",
				   "REGS_INTR", "PHYS_ADDR", "AUX", "CGROUP", "DATA_PAGE_SIZE",
				   "CODE_PAGE_SIZE", "WEIGHT_STRUCT")
};
static const struct shape shape_registers = {
	SHAPE_EITHER,
	.options = NAMES_OR_NUMBER("AX", "BX", "CX", "DX", "SI", "DI", "BP", "SP", "IP", "FLAGS",
				   "CS", "SS", "DS", "ES", "FS", "GS", "R8", "R9", "R10", "R11",
				   "R12", "R13", "R14", "R15")
};

#define NUMBER_AS(key, member, what)                                                        \
	{                                                                                   \
		key, what, OFFSET(member), sizeof(((struct perf_event_attr *)0)->member), 0 \
	}
#define NUMBER(member, what) NUMBER_AS(#member, member, what)
#define FLAG(name, number)                                 \
	{                                                  \
#name, &shape_bool, FLAGS, .bit = (number) \
	}
#define U32 RANGE(0, UINT32_MAX)

static const struct attribute {
	const char *key;
	const struct shape *shape;
	size_t offset;
	size_t size; /* 0 for a flag */
	unsigned int bit;
} attributes_known[] = {
	NUMBER(type, U32),
	NUMBER(size, RANGE(0, EVENT_ATTR_SIZE)),
	NUMBER(config, &shape_number),
	NUMBER(config1, &shape_number),
	NUMBER(sample_period, &shape_number),
	NUMBER(sample_freq, &shape_number),
	NUMBER(sample_type, &shape_sample_type),
	NUMBER(read_format,
	       BITS("TOTAL_TIME_ENABLED", "TOTAL_TIME_RUNNING", "ID", "GROUP", "LOST")),
	FLAG(disabled, 0),
	FLAG(inherit, 1),
	FLAG(pinned, 2),
	FLAG(exclusive, 3),
	FLAG(exclude_user, 4),
	FLAG(exclude_kernel, 5),
	FLAG(exclude_hv, 6),
	FLAG(exclude_idle, 7),
	FLAG(mmap, 8),
	FLAG(comm, 9),
	FLAG(inherit_stat, 11),
	FLAG(enable_on_exec, 12),
	FLAG(task, 13),
	FLAG(mmap_data, 17),
	FLAG(sample_id_all, 18),
	FLAG(exclude_host, 19),
	FLAG(exclude_guest, 20),
	FLAG(exclude_callchain_kernel, 21),
	FLAG(exclude_callchain_user, 22),
	FLAG(mmap2, 23),
	FLAG(comm_exec, 24),
	FLAG(context_switch, 26),
	FLAG(write_backward, 27),
	FLAG(namespaces, 28),
	FLAG(ksymbol, 29),
	FLAG(bpf_event, 30),
	FLAG(aux_output, 31),
	FLAG(text_poke, 33),
	FLAG(build_id, 34),
	FLAG(inherit_thread, 35),
	FLAG(remove_on_exec, 36),
	FLAG(sigtrap, 37),
	FLAG(reserved_flag, 63),
	NUMBER(wakeup_events, U32),
	NUMBER(wakeup_watermark, U32),
	NUMBER(branch_sample_type,
	       BITS("USER", "KERNEL", "HV", "ANY", "ANY_CALL", "ANY_RETURN", "IND_CALL", "ABORT_TX",
		    "IN_TX", "NO_TX", "COND", "CALL_STACK", "IND_JUMP", "CALL", "NO_FLAGS",
		    "NO_CYCLES", "TYPE_SAVE", "HW_INDEX", "PRIV_SAVE", "COUNTERS")),
	NUMBER(sample_regs_user, &shape_registers),
	NUMBER(sample_stack_user, U32),
	NUMBER(clockid, RANGE(0, INT32_MAX)),
	NUMBER(sample_regs_intr, &shape_registers),
	NUMBER(aux_watermark, U32),
	NUMBER(sample_max_stack, RANGE(0, UINT16_MAX)),
	NUMBER(aux_sample_size, U32),
	{ "aux_start_paused", &shape_bool, AUX_ACTION, .bit = 0 },
	{ "aux_pause", &shape_bool, AUX_ACTION, .bit = 1 },
	{ "aux_resume", &shape_bool, AUX_ACTION, .bit = 2 },
	NUMBER(sig_data, &shape_number),
};

static const struct {
	const char *key;
	const char *lacks;
} unserved[] = {
	{ "bp_type", "breakpoints" },
	{ "bp_addr", "breakpoints" },
	{ "bp_len", "breakpoints" },
	{ "cgroup", "cgroups" },
	{ "defer_callchain", "deferred unwinding" },
	{ "defer_output", "deferred unwinding" },
};

static uint64_t number_of(const struct shape *shape, const cJSON *value)
{
	const cJSON *name;
	uint64_t number = 0;

	if (json_to_u64(value, &number))
		return number;
	cJSON_ArrayForEach(name, value)
		number |= DRY_BIT(
			step_choice(shape->options[0]->element->choices, name->valuestring));
	return number;
}

static void apply(union event_attr *attr, const struct attribute *attribute, const cJSON *value)
{
	uint8_t *bytes = (uint8_t *)attr + attribute->offset + attribute->bit / 8;
	uint64_t number;

	if (!attribute->size) {
		*bytes = dry_set_bits(*bytes, DRY_BIT(attribute->bit % 8), cJSON_IsTrue(value));
		return;
	}
	number = number_of(attribute->shape, value);
	memcpy(bytes, &number, attribute->size);
}

void attributes_apply(union event_attr *whole, const cJSON *attributes)
{
	struct perf_event_attr *attr = &whole->attr;
	const uint64_t type = number_of(&shape_sample_type, json_get(attributes, "sample_type"));

	attr->branch_sample_type = type & PERF_SAMPLE_BRANCH_STACK ? PERF_SAMPLE_BRANCH_ANY : 0;
	attr->sample_regs_user = type & PERF_SAMPLE_REGS_USER ? DEFAULT_REGS_USER : 0;
	attr->sample_regs_intr = type & PERF_SAMPLE_REGS_INTR ? DEFAULT_REGS_INTR : 0;
	attr->sample_stack_user = type & PERF_SAMPLE_STACK_USER ? DEFAULT_STACK_USER : 0;
	attr->freq = json_get(attributes, "sample_freq") != NULL;
	attr->watermark = json_get(attributes, "wakeup_watermark") != NULL;
	attr->use_clockid = json_get(attributes, "clockid") != NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(attributes_known); i++)
		if (json_get(attributes, attributes_known[i].key))
			apply(whole, &attributes_known[i],
			      json_get(attributes, attributes_known[i].key));
}

uint32_t attributes_aux_action(const union event_attr *attr)
{
	return attr->words[AUX_ACTION / sizeof(__u64)] >> 32;
}

static bool check_attr(const cJSON *attributes, struct json_problem *problem)
{
	const cJSON *type = json_get(attributes, "sample_type");

	for (size_t i = 0; i < G_N_ELEMENTS(unserved); i++)
		if (json_get(attributes, unserved[i].key))
			return json_reject(problem, json_get(attributes, unserved[i].key),
					   "the shim has no %s, so it cannot serve \"%s\"",
					   unserved[i].lacks, unserved[i].key);
	if (json_get_u64(attributes, "type", 0) == PERF_TYPE_BREAKPOINT)
		return json_reject(problem, json_get(attributes, "type"),
				   "the shim has no breakpoints, so it cannot serve this \"type\"");
	return !(number_of(&shape_sample_type, type) & PERF_SAMPLE_CGROUP) ||
	       json_reject(problem, type, "the shim has no cgroups, so it cannot serve CGROUP");
}

static struct member members[G_N_ELEMENTS(attributes_known) + G_N_ELEMENTS(unserved) + 1];

__attribute__((constructor)) static void list_members(void)
{
	static const struct shape anything = { .kind = SHAPE_ANY };
	struct member *member = members;

	for (size_t i = 0; i < G_N_ELEMENTS(attributes_known); i++)
		*member++ =
			(struct member)OPTIONAL(attributes_known[i].key, attributes_known[i].shape);
	for (size_t i = 0; i < G_N_ELEMENTS(unserved); i++)
		*member++ = (struct member)OPTIONAL(unserved[i].key, &anything);
}

const struct shape shape_attr = { SHAPE_OBJECT, .members = members, .check = check_attr };
