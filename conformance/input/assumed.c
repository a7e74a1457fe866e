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

#define ENTRY(...)                                                                             \
	SHAPE(SHAPE_OBJECT, .members = MEMBERS(__VA_ARGS__, OPTIONAL("vendor", &shape_vendor), \
					       OPTIONAL("family", &shape_family),              \
					       OPTIONAL("models", &shape_models),              \
					       OPTIONAL("hybrid_type", RANGE(0, UINT8_MAX)),   \
					       REQUIRED("why", &shape_string)))
#define MSR_ENTRY(...) ENTRY(REQUIRED("msr", &shape_msr_name), __VA_ARGS__)
#define LEAF_ENTRY(...)                                                                   \
	ENTRY(REQUIRED("cpuid", &shape_leaf_name), REQUIRED("register", &shape_register), \
	      __VA_ARGS__)

static const struct shape shape_assumption = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(MSR_ENTRY(REQUIRED("value", &shape_number)),
			   LEAF_ENTRY(REQUIRED("value", &shape_u32))),
	.check = part_check_entry,
};
static const struct shape shape_mask = {
	.kind = SHAPE_EITHER,
	.options =
		OPTIONS(MSR_ENTRY(OPTIONAL("clear", &shape_number), OPTIONAL("set", &shape_number)),
			LEAF_ENTRY(OPTIONAL("clear", &shape_u32), OPTIONAL("set", &shape_u32))),
	.check = check_mask,
};
const struct shape shape_assumed_file = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("format", &shape_number),
			   OPTIONAL("assumed", LIST_OF(&shape_assumption)),
			   OPTIONAL("masked", LIST_OF(&shape_mask))),
};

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
	/* Entries match the original, so that several can fill in one missing leaf. */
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
