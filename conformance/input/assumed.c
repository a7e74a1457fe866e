// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/assumed.h"

#include <string.h>

#include "conformance/input/identity.h"
#include "conformance/input/part.h"

/* In the order of enum dry_cpuid_register. */
static const char *const register_names[] = { "eax", "ebx", "ecx", "edx", NULL };

static bool check_mask(const cJSON *entry, struct json_problem *problem)
{
	if (!json_get(entry, "clear") && !json_get(entry, "set"))
		return json_reject(problem, entry, "\"clear\" or \"set\" is missing");
	return part_check_entry(entry, problem);
}

static const struct shape shape_register = { .kind = SHAPE_STRING, .choices = register_names };
static const struct shape shape_u32 = { .kind = SHAPE_NUMBER, .most = UINT32_MAX };

/* clang-format off */
#define COMMON_MEMBERS				\
	{ "vendor", &shape_vendor, false },	\
	{ "family", &shape_family, false },	\
	{ "models", &shape_models, false },	\
	{ "why", &shape_string, true }
/* clang-format on */

static const struct member assumed_msr_members[] = {
	{ "msr", &shape_msr_name, true },
	{ "value", &shape_number, true },
	COMMON_MEMBERS,
	{ 0 },
};
static const struct member assumed_leaf_members[] = {
	{ "cpuid", &shape_leaf_name, true },
	{ "register", &shape_register, true },
	{ "value", &shape_u32, true },
	COMMON_MEMBERS,
	{ 0 },
};
static const struct member masked_msr_members[] = {
	{ "msr", &shape_msr_name, true },
	{ "clear", &shape_number, false },
	{ "set", &shape_number, false },
	COMMON_MEMBERS,
	{ 0 },
};
static const struct member masked_leaf_members[] = {
	{ "cpuid", &shape_leaf_name, true },
	{ "register", &shape_register, true },
	{ "clear", &shape_u32, false },
	{ "set", &shape_u32, false },
	COMMON_MEMBERS,
	{ 0 },
};

static const struct shape *const assumed_options[] = {
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = assumed_msr_members },
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = assumed_leaf_members },
	NULL,
};
static const struct shape *const masked_options[] = {
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = masked_msr_members },
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = masked_leaf_members },
	NULL,
};
static const struct shape shape_assumption = {
	.kind = SHAPE_EITHER,
	.options = assumed_options,
	.check = part_check_entry,
};
static const struct shape shape_mask = {
	.kind = SHAPE_EITHER,
	.options = masked_options,
	.check = check_mask,
};
static const struct shape shape_assumptions = { .kind = SHAPE_LIST, .element = &shape_assumption };
static const struct shape shape_masks = { .kind = SHAPE_LIST, .element = &shape_mask };

static const struct member file_members[] = {
	{ "format", &shape_number, true },
	{ "assumed", &shape_assumptions, false },
	{ "masked", &shape_masks, false },
	{ 0 },
};
const struct shape shape_assumed_file = { .kind = SHAPE_OBJECT, .members = file_members };

static bool has_subject(const struct dry_identity *identity, const cJSON *entry)
{
	uint32_t leaf, subleaf;
	uint64_t value;

	if (!identity_parse_leaf_name(json_get_string(entry, "cpuid", ""), &leaf, &subleaf))
		return dry_identity_msr(identity, json_get_u64(entry, "msr", 0), &value);
	return identity_has_leaf(identity, leaf, subleaf);
}

static uint64_t changed(uint64_t old, const cJSON *entry)
{
	return (json_get_u64(entry, "value", old) & ~json_get_u64(entry, "clear", 0)) |
	       json_get_u64(entry, "set", 0);
}

static bool apply_entry(struct dry_identity *identity, const cJSON *entry)
{
	const char *name = json_get_string(entry, "register", "");
	uint32_t leaf, subleaf, *registers;

	if (!identity_parse_leaf_name(json_get_string(entry, "cpuid", ""), &leaf, &subleaf)) {
		uint64_t *value = dry_identity_edit_msr(identity, json_get_u64(entry, "msr", 0));

		if (value)
			*value = changed(*value, entry);
		return value;
	}
	registers = dry_identity_edit_leaf(identity, leaf, subleaf);
	for (size_t i = 0; registers && register_names[i]; i++)
		if (strcmp(register_names[i], name) == 0)
			registers[i] = changed(registers[i], entry);
	return registers;
}

bool assumed_apply(const cJSON *table, struct dry_identity *identity)
{
	/* Against the dump, so that several entries can fill in the registers of one leaf. */
	const struct dry_identity dumped = *identity;
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(table, "assumed"))
		if (part_matches(&dumped, entry) && !has_subject(&dumped, entry) &&
		    !apply_entry(identity, entry))
			return false;
	cJSON_ArrayForEach(entry, json_get(table, "masked"))
		if (part_matches(&dumped, entry) && has_subject(&dumped, entry))
			apply_entry(identity, entry);
	return true;
}
