// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/schema.h"

#define DRAFT "http://json-schema.org/draft-07/schema#"
#define LARGEST_PLAIN_NUMBER (0x1p53 - 1)

void schema_add_pattern(cJSON *schema, const char *pattern)
{
	cJSON_AddStringToObject(schema, "pattern", pattern);
}

void schema_add_word(cJSON *schema, const char *keyword, const char *word)
{
	cJSON *list = cJSON_GetObjectItemCaseSensitive(schema, keyword);

	cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(schema, keyword),
			     cJSON_CreateString(word));
}

static void add_choices(cJSON *schema, const char *const *choices)
{
	for (; *choices; choices++)
		schema_add_word(schema, "enum", *choices);
}

static void describe_members(cJSON *schema, const struct member *members)
{
	cJSON *properties = cJSON_AddObjectToObject(schema, "properties");

	for (const struct member *member = members; member->key; member++) {
		cJSON_AddItemToObject(properties, member->key, schema_of(member->shape));
		if (member->required)
			schema_add_word(schema, "required", member->key);
	}
	cJSON_AddFalseToObject(schema, "additionalProperties");
}

static void describe(cJSON *schema, const struct shape *shape)
{
	static const char *const types[SHAPE_EITHER + 1] = {
		[SHAPE_NULL] = "null",	[SHAPE_BOOL] = "boolean", [SHAPE_STRING] = "string",
		[SHAPE_LIST] = "array", [SHAPE_MAP] = "object",	  [SHAPE_OBJECT] = "object",
	};
	cJSON *options;

	if (types[shape->kind])
		cJSON_AddStringToObject(schema, "type", types[shape->kind]);
	switch (shape->kind) {
	case SHAPE_NUMBER:
		/* The bounds apply only to a number, and the pattern only to a string. */
		schema_add_word(schema, "type", "integer");
		schema_add_word(schema, "type", "string");
		cJSON_AddNumberToObject(schema, "minimum", (double)shape->least);
		cJSON_AddNumberToObject(schema, "maximum",
					shape->most ? (double)shape->most : LARGEST_PLAIN_NUMBER);
		schema_add_pattern(schema, "^0[xX]0*[0-9a-fA-F]{1,16}$");
		break;
	case SHAPE_STRING:
		if (shape->choices)
			add_choices(schema, shape->choices);
		else
			cJSON_AddNumberToObject(schema, "minLength", 1);
		break;
	case SHAPE_LIST:
		cJSON_AddNumberToObject(schema, "minItems", 1);
		cJSON_AddItemToObject(schema, "items", schema_of(shape->element));
		break;
	case SHAPE_MAP:
		cJSON_AddNumberToObject(schema, "minProperties", 1);
		if (shape->choices)
			add_choices(cJSON_AddObjectToObject(schema, "propertyNames"),
				    shape->choices);
		cJSON_AddItemToObject(schema, "additionalProperties", schema_of(shape->element));
		break;
	case SHAPE_OBJECT:
		describe_members(schema, shape->members);
		break;
	case SHAPE_EITHER:
		options = cJSON_AddArrayToObject(schema, "anyOf");
		for (const struct shape *const *option = shape->options; *option; option++)
			cJSON_AddItemToArray(options, schema_of(*option));
		break;
	default:
		break;
	}
	if (shape->refine)
		shape->refine(schema);
}

cJSON *schema_of(const struct shape *shape)
{
	cJSON *schema = cJSON_CreateObject();

	describe(schema, shape);
	return schema;
}

cJSON *schema_of_file(const struct shape *shape, const char *title)
{
	cJSON *schema = cJSON_CreateObject();
	cJSON *properties;

	cJSON_AddStringToObject(schema, "$schema", DRAFT);
	cJSON_AddStringToObject(schema, "$comment", "Printed by drypmu schema; do not edit.");
	cJSON_AddStringToObject(schema, "title", title);
	describe(schema, shape);
	properties = cJSON_GetObjectItemCaseSensitive(schema, "properties");
	cJSON_DeleteItemFromObjectCaseSensitive(properties, "format");
	cJSON_AddItemToObject(properties, "format", cJSON_Parse("{\"enum\": [1, \"0x1\"]}"));
	return schema;
}
