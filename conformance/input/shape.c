// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/shape.h"

#include <inttypes.h>
#include <string.h>

const struct shape shape_bool = { .kind = SHAPE_BOOL };
const struct shape shape_number = { .kind = SHAPE_NUMBER };
const struct shape shape_string = { .kind = SHAPE_STRING };
const struct shape shape_strings = { .kind = SHAPE_LIST, .element = &shape_string };

static const struct member *find_member(const struct shape *shape, const char *key)
{
	for (const struct member *member = shape->members; member->key; member++)
		if (strcmp(member->key, key) == 0)
			return member;
	return NULL;
}

/* 1 if @shape has none of the keys, else more than a map scores. Its first member breaks ties. */
static int score_object(const struct shape *shape, const cJSON *object)
{
	const cJSON *child;
	int score = 1;

	cJSON_ArrayForEach(child, object) {
		const struct member *member = find_member(shape, child->string);

		if (member)
			score += member == shape->members ? 3 : 2;
	}
	return score;
}

/* How likely it is that @value was meant to have @shape; 0 if it is of another type. */
static int score(const struct shape *shape, const cJSON *value)
{
	int best = 0;

	switch (shape->kind) {
	case SHAPE_ANY:
		return 1;
	case SHAPE_NULL:
		return cJSON_IsNull(value) ? 2 : 0;
	case SHAPE_BOOL:
		return cJSON_IsBool(value) ? 2 : 0;
	case SHAPE_NUMBER:
		if (cJSON_IsString(value))
			return g_ascii_strncasecmp(value->valuestring, "0x", 2) == 0 ? 3 : 0;
		return cJSON_IsNumber(value) ? 2 : 0;
	case SHAPE_STRING:
		return cJSON_IsString(value) ? 2 : 0;
	case SHAPE_LIST:
		return cJSON_IsArray(value) ? 2 : 0;
	case SHAPE_MAP:
		return cJSON_IsObject(value) ? 2 : 0;
	case SHAPE_OBJECT:
		return cJSON_IsObject(value) ? score_object(shape, value) : 0;
	case SHAPE_EITHER:
		for (const struct shape *const *option = shape->options; *option; option++) {
			const int candidate = score(*option, value);

			best = MAX(best, candidate);
		}
		break;
	}
	return best;
}

static void list_types(const struct shape *shape, GPtrArray *types)
{
	static const char *const names[] = {
		[SHAPE_ANY] = "a value",	[SHAPE_NULL] = "null",
		[SHAPE_BOOL] = "true or false", [SHAPE_NUMBER] = "a number",
		[SHAPE_STRING] = "a string",	[SHAPE_LIST] = "a list",
		[SHAPE_MAP] = "an object",	[SHAPE_OBJECT] = "an object",
	};

	if (shape->kind == SHAPE_EITHER) {
		for (const struct shape *const *option = shape->options; *option; option++)
			list_types(*option, types);
	} else if (!g_ptr_array_find_with_equal_func(types, names[shape->kind], g_str_equal,
						     NULL)) {
		g_ptr_array_add(types, (char *)names[shape->kind]);
	}
}

static bool reject_value(struct json_problem *problem, const cJSON *value, const char *complaint)
{
	if (value->string)
		return json_reject(problem, value, "\"%s\" %s", value->string, complaint);
	return json_reject(problem, value, "this value %s", complaint);
}

static bool reject_type(const struct shape *shape, const cJSON *value, struct json_problem *problem)
{
	g_autoptr(GPtrArray) types = g_ptr_array_new();
	g_autoptr(GString) complaint = g_string_new("must be");

	list_types(shape, types);
	for (guint i = 0; i < types->len; i++)
		g_string_append_printf(complaint, "%s %s", i ? " or" : "", (char *)types->pdata[i]);
	return reject_value(problem, value, complaint->str);
}

static bool check_number(const struct shape *shape, const cJSON *value,
			 struct json_problem *problem)
{
	g_autofree char *complaint = NULL;
	uint64_t number;

	if (!json_to_u64(value, &number))
		return reject_value(problem, value,
				    "must be a whole number, or \"0x\" and up to 16 hex digits");
	if (number >= shape->least && (!shape->most || number <= shape->most))
		return true;
	if (shape->most)
		complaint = g_strdup_printf("must be from %" PRIu64 " to %" PRIu64, shape->least,
					    shape->most);
	else
		complaint = g_strdup_printf("must be at least %" PRIu64, shape->least);
	return reject_value(problem, value, complaint);
}

static bool check_choice(const struct shape *shape, const cJSON *at, const char *what,
			 const char *word, struct json_problem *problem)
{
	return !shape->choices || g_strv_contains(shape->choices, word) ||
	       json_reject_unknown(problem, at, what, word, shape->choices);
}

static bool check_string(const struct shape *shape, const cJSON *value,
			 struct json_problem *problem)
{
	if (!*value->valuestring)
		return reject_value(problem, value, "must not be empty");
	return check_choice(shape, value, "word", value->valuestring, problem);
}

static bool check_elements(const struct shape *shape, const cJSON *value,
			   struct json_problem *problem)
{
	const cJSON *child;

	if (!value->child)
		return reject_value(problem, value, "must not be empty");
	cJSON_ArrayForEach(child, value) {
		if (shape->kind == SHAPE_MAP &&
		    !check_choice(shape, child, "key", child->string, problem))
			return false;
		if (!shape_check(shape->element, child, problem))
			return false;
	}
	return true;
}

static void list_keys(const struct shape *shape, GPtrArray *keys)
{
	if (shape->kind == SHAPE_OBJECT)
		for (const struct member *member = shape->members; member->key; member++)
			g_ptr_array_add(keys, (char *)member->key);
	if (shape->kind == SHAPE_EITHER)
		for (const struct shape *const *option = shape->options; *option; option++)
			list_keys(*option, keys);
}

static bool reject_key(const struct shape *shape, const cJSON *child, struct json_problem *problem)
{
	g_autoptr(GPtrArray) keys = g_ptr_array_new();

	list_keys(shape, keys);
	g_ptr_array_add(keys, NULL);
	return json_reject_unknown(problem, child, "key", child->string,
				   (const char *const *)keys->pdata);
}

static bool check_object(const struct shape *shape, const cJSON *object,
			 struct json_problem *problem)
{
	const cJSON *child;

	/* Unknown keys first: a misspelt one explains a missing one. */
	cJSON_ArrayForEach(child, object)
		if (!find_member(shape, child->string))
			return reject_key(shape, child, problem);
	for (const struct member *member = shape->members; member->key; member++) {
		child = json_get(object, member->key);
		if (!child && member->required)
			return json_reject(problem, object, "\"%s\" is missing", member->key);
		if (child && !shape_check(member->shape, child, problem))
			return false;
	}
	return true;
}

static bool fits(const struct shape *shape, const cJSON *value)
{
	struct json_problem ignored = { 0 };
	const bool good = shape_check(shape, value, &ignored);

	g_free(ignored.text);
	return good;
}

static const struct shape *likeliest_option(const struct shape *shape, const cJSON *value)
{
	const int best = score(shape, value);
	const struct shape *const *option = shape->options;

	while (score(*option, value) != best)
		option++;
	return *option;
}

/* Any option will do, but the likeliest one gives the message. */
static bool check_either(const struct shape *shape, const cJSON *value,
			 struct json_problem *problem)
{
	const struct shape *likeliest = likeliest_option(shape, value);
	const bool knows_no_key = likeliest->kind == SHAPE_OBJECT && score(likeliest, value) == 1;
	struct json_problem first = { 0 };

	if (shape_check(likeliest, value, &first))
		return true;
	for (const struct shape *const *option = shape->options; *option; option++) {
		if (*option != likeliest && score(*option, value) && fits(*option, value)) {
			g_free(first.text);
			return true;
		}
	}
	if (knows_no_key && value->child) {
		/* The key that was meant may belong to any of the options. */
		g_free(first.text);
		return reject_key(shape, value->child, problem);
	}
	*problem = first;
	return false;
}

static bool check_kind(const struct shape *shape, const cJSON *value, struct json_problem *problem)
{
	switch (shape->kind) {
	case SHAPE_NUMBER:
		return check_number(shape, value, problem);
	case SHAPE_STRING:
		return check_string(shape, value, problem);
	case SHAPE_LIST:
	case SHAPE_MAP:
		return check_elements(shape, value, problem);
	case SHAPE_OBJECT:
		return check_object(shape, value, problem);
	case SHAPE_EITHER:
		return check_either(shape, value, problem);
	default:
		return true;
	}
}

bool shape_check(const struct shape *shape, const cJSON *value, struct json_problem *problem)
{
	if (!score(shape, value))
		return reject_type(shape, value, problem);
	return check_kind(shape, value, problem) && (!shape->check || shape->check(value, problem));
}
