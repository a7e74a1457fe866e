// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/identity.h"

#include <inttypes.h>
#include <string.h>

#include "conformance/input/schema.h"
#include "models/bits.h"
#include "models/capability.h"

bool identity_has_leaf(const struct dry_identity *identity, uint32_t leaf, uint32_t subleaf)
{
	struct dry_identity probe = *identity;

	/* Only the model knows which leaves ignore their subleaf. */
	return dry_identity_edit_leaf(&probe, leaf, subleaf) &&
	       probe.leaf_count == identity->leaf_count;
}

/* Returns the end of the number at @text, or NULL. Hex digits follow "0x". */
static const char *scan_u32(const char *text, bool hex, uint32_t *number)
{
	uint64_t value;
	char *end;

	/* strtoull() would take a space or a sign too. After a bare "0x" it stops at the x. */
	if (hex ? g_ascii_strncasecmp(text, "0x", 2) != 0 : !g_ascii_isdigit(*text))
		return NULL;
	value = g_ascii_strtoull(text, &end, hex ? 16 : 10);
	*number = value;
	return value <= UINT32_MAX ? end : NULL;
}

bool identity_parse_leaf_name(const char *name, uint32_t *leaf, uint32_t *subleaf)
{
	const char *end = scan_u32(name, true, leaf);

	*subleaf = 0;
	if (end && *end == '.')
		end = scan_u32(end + 1, false, subleaf);
	return end && !*end;
}

static bool read_leaf_name(const char *name, const cJSON *at, uint32_t *leaf, uint32_t *subleaf,
			   struct json_problem *problem)
{
	if (identity_parse_leaf_name(name, leaf, subleaf))
		return true;
	json_reject(problem, at, "\"%s\" is no CPUID leaf; write \"0x1\" or \"0x7.0\"", name);
	return false;
}

static bool read_msr_name(const char *name, const cJSON *at, uint32_t *address,
			  struct json_problem *problem)
{
	const char *end = scan_u32(name, true, address);

	if (end && !*end)
		return true;
	json_reject(problem, at, "\"%s\" is no MSR address; write it as \"0xce\"", name);
	return false;
}

static bool read_leaves(struct dry_identity *identity, const cJSON *leaves,
			struct json_problem *problem)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, leaves) {
		uint32_t leaf, subleaf, *registers;

		if (!read_leaf_name(entry->string, entry, &leaf, &subleaf, problem))
			return false;
		registers = dry_identity_edit_leaf(identity, leaf, subleaf);
		if (!registers)
			return json_reject(problem, entry, "a CPU has room for only %d leaves",
					   DRY_MAX_LEAVES);
		for (int i = DRY_EAX; i <= DRY_EDX; i++) {
			uint64_t value = 0;

			json_to_u64(cJSON_GetArrayItem(entry, i), &value);
			registers[i] = value;
		}
	}
	return true;
}

static bool read_msrs(struct dry_identity *identity, const cJSON *msrs,
		      struct json_problem *problem)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, msrs) {
		uint32_t address;
		uint64_t *value;

		if (!read_msr_name(entry->string, entry, &address, problem))
			return false;
		value = dry_identity_edit_msr(identity, address);
		if (!value)
			return json_reject(problem, entry, "a CPU has room for only %d MSRs",
					   DRY_MAX_CONSTANT_MSRS);
		json_to_u64(entry, value);
	}
	return true;
}

/* The vendor's id, without the unit in front; NULL for a capability that is no erratum. */
static const char *erratum_name(enum dry_capability_id id)
{
	const struct dry_capability *capability = &dry_capabilities[id];

	return capability->source == DRY_FROM_ERRATA ? strchr(capability->name, '.') + 1 : NULL;
}

static bool read_erratum(struct dry_identity *identity, const cJSON *name,
			 struct json_problem *problem)
{
	const char *known[DRY_CAP_COUNT + 1] = { 0 };
	size_t count = 0;

	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++) {
		const char *candidate = erratum_name(id);

		if (!candidate)
			continue;
		if (strcmp(candidate, name->valuestring) == 0)
			return dry_capability_set(identity, id, 1);
		known[count++] = candidate;
	}
	return json_reject_unknown(problem, name, "erratum", name->valuestring, known);
}

static bool read_board_value(struct dry_identity *identity, const cJSON *entry,
			     struct json_problem *problem)
{
	const char *known[DRY_CAP_COUNT + 1] = { 0 };
	uint64_t value = 0;
	size_t count = 0;

	json_to_u64(entry, &value);
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++) {
		const struct dry_capability *capability = &dry_capabilities[id];

		if (capability->source != DRY_FROM_BOARD)
			continue;
		if (strcmp(capability->name, entry->string) == 0)
			return dry_capability_set(identity, id, value) ||
			       json_reject(problem, entry, "\"%s\" holds at most %" PRIu64,
					   entry->string,
					   dry_get_bits(UINT64_MAX, capability->mask));
		known[count++] = capability->name;
	}
	return json_reject_unknown(problem, entry, "board capability", entry->string, known);
}

bool identity_read(struct dry_identity *identity, const cJSON *object, struct json_problem *problem)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(object, "errata"))
		if (!read_erratum(identity, entry, problem))
			return false;
	cJSON_ArrayForEach(entry, json_get(object, "board"))
		if (!read_board_value(identity, entry, problem))
			return false;
	return read_leaves(identity, json_get(object, "cpuid"), problem) &&
	       read_msrs(identity, json_get(object, "msrs"), problem);
}

/* What goes before the next element of the list or object that @out is in. */
static const char *separator(const GString *out)
{
	return strchr("[{", out->str[out->len - 1]) ? "" : ",";
}

void identity_write(GString *out, const struct dry_identity *identity)
{
	g_string_append(out, "{\"cpuid\":{");
	for (size_t i = 0; i < identity->leaf_count; i++) {
		const struct dry_leaf *leaf = &identity->leaves[i];

		g_string_append_printf(out, "%s\"0x%x.%u\":[%u,%u,%u,%u]", separator(out),
				       leaf->leaf, leaf->subleaf, leaf->value[DRY_EAX],
				       leaf->value[DRY_EBX], leaf->value[DRY_ECX],
				       leaf->value[DRY_EDX]);
	}
	g_string_append(out, "},\"msrs\":{");
	for (size_t i = 0; i < identity->msr_count; i++)
		g_string_append_printf(out, "%s\"0x%x\":\"0x%" PRIx64 "\"", separator(out),
				       identity->msrs[i].address, identity->msrs[i].value);
	g_string_append(out, "},\"board\":{");
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
		if (dry_capabilities[id].source == DRY_FROM_BOARD &&
		    dry_capability_get(identity, id))
			g_string_append_printf(out, "%s\"%s\":%" PRIu64, separator(out),
					       dry_capabilities[id].name,
					       dry_capability_get(identity, id));
	g_string_append(out, "},\"errata\":[");
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
		if (erratum_name(id) && dry_capability_get(identity, id))
			g_string_append_printf(out, "%s\"%s\"", separator(out), erratum_name(id));
	g_string_append(out, "]}");
}

static bool check_four_registers(const cJSON *value, struct json_problem *problem)
{
	return cJSON_GetArraySize(value) == 4 ||
	       json_reject(problem, value, "a leaf is four numbers: eax, ebx, ecx and edx");
}

/* "0xA" and "0xa.0" are different keys, but the same leaf. */
static bool check_leaves(const cJSON *value, struct json_problem *problem)
{
	struct dry_identity scratch = { 0 };

	return read_leaves(&scratch, value, problem) &&
	       (scratch.leaf_count == (size_t)cJSON_GetArraySize(value) ||
		json_reject(problem, value, "two keys name the same leaf"));
}

static bool check_msrs(const cJSON *value, struct json_problem *problem)
{
	struct dry_identity scratch = { 0 };

	return read_msrs(&scratch, value, problem) &&
	       (scratch.msr_count == (size_t)cJSON_GetArraySize(value) ||
		json_reject(problem, value, "two keys name the same MSR"));
}

static bool check_erratum(const cJSON *value, struct json_problem *problem)
{
	return read_erratum(&(struct dry_identity){ 0 }, value, problem);
}

static bool check_board_value(const cJSON *value, struct json_problem *problem)
{
	return read_board_value(&(struct dry_identity){ 0 }, value, problem);
}

static bool check_leaf_name(const cJSON *value, struct json_problem *problem)
{
	uint32_t leaf, subleaf;

	return read_leaf_name(value->valuestring, value, &leaf, &subleaf, problem);
}

static bool check_msr_name(const cJSON *value, struct json_problem *problem)
{
	uint32_t address;

	return read_msr_name(value->valuestring, value, &address, problem);
}

static void refine_leaf_name(cJSON *schema)
{
	schema_add_pattern(schema, "^0[xX][0-9a-fA-F]+(\\.[0-9]+)?$");
}

static void refine_leaves(cJSON *schema)
{
	refine_leaf_name(cJSON_AddObjectToObject(schema, "propertyNames"));
}

static void refine_leaf(cJSON *schema)
{
	cJSON_ReplaceItemInObjectCaseSensitive(schema, "minItems", cJSON_CreateNumber(4));
	cJSON_AddNumberToObject(schema, "maxItems", 4);
}

static void refine_erratum(cJSON *schema)
{
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
		if (erratum_name(id))
			schema_add_word(schema, "enum", erratum_name(id));
}

static const struct shape shape_leaf = {
	.kind = SHAPE_LIST,
	.element = RANGE(0, UINT32_MAX),
	.check = check_four_registers,
	.refine = refine_leaf,
};
static const struct shape shape_erratum = { .kind = SHAPE_STRING,
					    .check = check_erratum,
					    .refine = refine_erratum };
static const struct shape shape_board_value = { .kind = SHAPE_NUMBER, .check = check_board_value };

const struct shape shape_cpuid_leaves = {
	.kind = SHAPE_MAP,
	.element = &shape_leaf,
	.check = check_leaves,
	.refine = refine_leaves,
};
const struct shape shape_constant_msrs = {
	.kind = SHAPE_MAP,
	.element = &shape_number,
	.check = check_msrs,
};
const struct shape shape_errata = { .kind = SHAPE_LIST, .element = &shape_erratum };
const struct shape shape_board = { .kind = SHAPE_MAP, .element = &shape_board_value };
const struct shape shape_leaf_name = { .kind = SHAPE_STRING,
				       .check = check_leaf_name,
				       .refine = refine_leaf_name };
const struct shape shape_msr_name = { .kind = SHAPE_STRING, .check = check_msr_name };
