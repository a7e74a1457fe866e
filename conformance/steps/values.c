// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/steps/values.h"

#include <inttypes.h>

const struct shape shape_function = { .kind = SHAPE_STRING, .choices = sim_function_names };

static const struct shape shape_edge = {
	.kind = SHAPE_OBJECT,
	.members =
		MEMBERS(OPTIONAL("start_of", &shape_function), OPTIONAL("end_of", &shape_function)),
};

static bool reject_unknown_field(const struct dry_field *fields, const cJSON *member,
				 struct json_problem *problem)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (; fields->name; fields++)
		g_ptr_array_add(names, (char *)fields->name);
	g_ptr_array_add(names, NULL);
	return json_reject_unknown(problem, member, "field", member->string,
				   (const char *const *)names->pdata);
}

static bool check_field(const struct dry_field *fields, const cJSON *member,
			struct json_problem *problem)
{
	const struct dry_field *field = dry_field_named(fields, member->string);
	uint64_t number = 0;

	if (!field)
		return reject_unknown_field(fields, member, problem);
	if (!shape_check(&shape_number, member, problem))
		return false;
	json_to_u64(member, &number);
	if (field->is_address ? number & ~field->mask
			      : number > dry_get_bits(UINT64_MAX, field->mask))
		return json_reject(problem, member, "%#" PRIx64 " does not fit the field %s",
				   number, field->name);
	return true;
}

bool value_check(const struct dry_field *fields, const cJSON *json, struct json_problem *problem)
{
	const cJSON *member;

	if (!json)
		return true;
	if (!cJSON_IsObject(json))
		return shape_check(&shape_number, json, problem);
	if (!fields && cJSON_GetArraySize(json) != 1)
		return json_reject(problem, json, "this register has no fields; give a number");
	if (!fields)
		return shape_check(&shape_edge, json, problem);
	cJSON_ArrayForEach(member, json)
		if (!check_field(fields, member, problem))
			return false;
	return true;
}

/* The first or last byte of a function, as ring 0 sees the program. */
static uint64_t edge_of(const struct harness *harness, const cJSON *edge)
{
	const struct sim_extent extent =
		sim_program_function(&harness->machine.program, edge->valuestring);

	return SIM_KERNEL_BASE + extent.offset +
	       (g_str_equal(edge->string, "end_of") ? extent.size - 1 : 0);
}

struct value value_of(const struct harness *harness, const struct dry_field *fields,
		      const cJSON *json)
{
	struct value value = { .mask = UINT64_MAX };
	const cJSON *member;

	if (!json || json_to_u64(json, &value.bits))
		return value;
	if (!fields)
		return (struct value){ edge_of(harness, json->child), UINT64_MAX };
	value = (struct value){ 0 };
	cJSON_ArrayForEach(member, json) {
		const struct dry_field *field = dry_field_named(fields, member->string);
		const uint64_t number = json_get_u64(json, member->string, 0);

		value.bits |= field->is_address ? number : dry_set_bits(0, field->mask, number);
		value.mask |= field->mask;
	}
	return value;
}

bool values_check(const struct dry_field *fields, const cJSON *values, struct json_problem *problem)
{
	const cJSON *value;

	cJSON_ArrayForEach(value, values)
		if (!value_check(fields, value, problem))
			return false;
	return true;
}
