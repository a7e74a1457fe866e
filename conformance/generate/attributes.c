// SPDX-License-Identifier: GPL-2.0-only
/* Random members of perf_event_attr that perf's core serves, mostly as it accepts them. */
#include "conformance/generate/draft.h"

/* The largest that perf accepts. A record with so much is cut to fit its 16-bit size. */
#define LARGEST_STACK 65528

static void some_flags(struct draft *draft, const char *const *keys, unsigned int one_in)
{
	for (; *keys; keys++)
		draft_flag(draft, *keys, one_in);
}

static void some_fields(struct draft *draft, const char *const *fields, unsigned int one_in)
{
	for (; *fields; fields++)
		if (dice_one_in(draft->dice, one_in))
			draft_field(draft, *fields);
}

/* Sets @key to about half of @names, unless that is none. */
static void some_names(struct draft *draft, const char *key, const char *const *names)
{
	cJSON *list = cJSON_CreateArray();

	for (; *names; names++)
		if (dice_one_in(draft->dice, 2))
			cJSON_AddItemToArray(list, cJSON_CreateString(*names));
	if (list->child)
		cJSON_AddItemToObject(draft->attr, key, list);
	else
		cJSON_Delete(list);
}

static bool has_field(const struct draft *draft, const char *field)
{
	return json_has_word(json_get(draft->attr, "sample_type"), field);
}

void draft_side_band(struct draft *draft)
{
	some_flags(draft,
		   STRINGS("mmap", "mmap2", "mmap_data", "build_id", "comm", "comm_exec", "task",
			   "context_switch", "ksymbol", "bpf_event"),
		   3);
	if (!draft->unprivileged)
		some_flags(draft, STRINGS("namespaces", "text_poke"), 3);
	draft_flag(draft, "sample_id_all", 2);
	if (json_get(draft->attr, "sample_id_all"))
		some_fields(draft, STRINGS("TID", "TIME", "ID", "STREAM_ID", "CPU", "IDENTIFIER"),
			    3);
}

void draft_read_format(struct draft *draft)
{
	if (dice_one_in(draft->dice, 12))
		json_put(draft->attr, "read_format", "0");
	else
		some_names(
			draft, "read_format",
			STRINGS("TOTAL_TIME_ENABLED", "TOTAL_TIME_RUNNING", "ID", "GROUP", "LOST"));
}

/* Only for an event of a task. */
void draft_inheritance(struct draft *draft)
{
	if (json_get(draft->attr, "inherit")) {
		draft_flag(draft, "inherit_stat", 3);
		draft_flag(draft, "inherit_thread", 4);
	}
	if (json_get(draft->attr, "enable_on_exec"))
		return;
	draft_flag(draft, "remove_on_exec", 4);
	if (!json_get(draft->attr, "remove_on_exec") || !json_get(draft->attr, "sample_period") ||
	    dice_one_in(draft->dice, 4))
		return;
	json_put(draft->attr, "sigtrap", "true");
	json_put(draft->attr, "sig_data", "%u", dice_size(draft->dice, 1, UINT32_MAX));
}

void draft_stray_attribute(struct draft *draft)
{
	json_put(draft->attr,
		 DICE_WORD(draft->dice, "write_backward", "aux_output", "reserved_flag",
			   "inherit_thread", "inherit_stat", "sigtrap", "pinned", "exclusive"),
		 "true");
}

/* x86-64 refuses the data segment registers. */
static void some_registers(struct draft *draft, const char *field, const char *key)
{
	if (!dice_one_in(draft->dice, 5))
		return;
	draft_field(draft, field);
	if (dice_one_in(draft->dice, 2))
		some_names(draft, key,
			   STRINGS("AX", "BX", "CX", "DX", "SI", "DI", "BP", "SP", "IP", "FLAGS",
				   "CS", "SS", "R8", "R9", "R10", "R11", "R12", "R13", "R14",
				   "R15"));
}

static void some_stack(struct draft *draft)
{
	if (!dice_one_in(draft->dice, 5))
		return;
	draft_field(draft, "STACK_USER");
	json_put(draft->attr, "sample_stack_user", "%u",
		 dice_one_in(draft->dice, 8) ? LARGEST_STACK
					     : 8 * (dice_size(draft->dice, 1, 1024) - 1));
}

void draft_sample_fields(struct draft *draft)
{
	uint64_t *dice = draft->dice;

	some_fields(draft, STRINGS("IDENTIFIER"), 2);
	some_fields(draft, STRINGS("READ"), 4);
	some_fields(draft,
		    STRINGS("ADDR", "ID", "CPU", "STREAM_ID", "RAW", "DATA_SRC", "TRANSACTION",
			    "DATA_PAGE_SIZE", "CODE_PAGE_SIZE"),
		    6);
	some_fields(draft, STRINGS(dice_one_in(dice, 2) ? "WEIGHT" : "WEIGHT_STRUCT"), 6);
	if (!draft->unprivileged)
		some_fields(draft, STRINGS("PHYS_ADDR"), 6);
	/* Each thread then has its own count, so perf wants samples to say whose it is. */
	if (has_field(draft, "READ") && json_get(draft->attr, "inherit"))
		draft_field(draft, "TID");
	if (has_field(draft, "CALLCHAIN")) {
		some_flags(draft, STRINGS("exclude_callchain_kernel", "exclude_callchain_user"), 5);
		if (dice_one_in(dice, 3))
			json_put(draft->attr, "sample_max_stack", "%u", dice_size(dice, 1, 127));
	}
	/* The shim has registers and stacks only for x86. */
	if (draft_has(draft, DRY_CAP_VENDOR)) {
		some_registers(draft, "REGS_USER", "sample_regs_user");
		some_registers(draft, "REGS_INTR", "sample_regs_intr");
		some_stack(draft);
	}
}

static void perhaps_add(struct draft *draft, cJSON *list, const char *name, unsigned int one_in)
{
	if (dice_one_in(draft->dice, one_in))
		cJSON_AddItemToArray(list, cJSON_CreateString(name));
}

void draft_branch_stack(struct draft *draft)
{
	cJSON *filter = cJSON_AddArrayToObject(draft->attr, "branch_sample_type");
	uint64_t *dice = draft->dice;

	draft_field(draft, "BRANCH_STACK");
	if (draft_has(draft, DRY_CAP_LBR_CALL_STACK) && dice_one_in(dice, 4)) {
		perhaps_add(draft, filter, "CALL_STACK", 1);
		perhaps_add(draft, filter, "USER", 1);
	} else {
		perhaps_add(draft, filter,
			    DICE_WORD(dice, "ANY", "ANY", "ANY", "ANY_CALL", "IND_CALL", "COND"),
			    1);
		for (const char *const *type = STRINGS("ANY_RETURN", "IND_JUMP", "CALL"); *type;
		     type++)
			perhaps_add(draft, filter, *type, 10);
		perhaps_add(draft, filter, "USER", draft->unprivileged ? 1 : 3);
		perhaps_add(draft, filter, "KERNEL", draft->unprivileged ? RECKLESS : 5);
	}
	for (const char *const *flag = STRINGS("NO_FLAGS", "NO_CYCLES", "TYPE_SAVE", "HW_INDEX");
	     *flag; flag++)
		perhaps_add(draft, filter, *flag, 5);
	perhaps_add(draft, filter, "COUNTERS",
		    draft_has(draft, DRY_CAP_LBR_COUNTERS) ? 4 : RECKLESS);
}
