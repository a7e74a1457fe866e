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

/* The bounds apply only to a number, and the pattern only to a string. */
static void describe_number(cJSON *schema, const struct shape *shape)
{
	schema_add_word(schema, "type", "integer");
	schema_add_word(schema, "type", "string");
	cJSON_AddNumberToObject(schema, "minimum", (double)shape->least);
	cJSON_AddNumberToObject(schema, "maximum",
				shape->most ? (double)shape->most : LARGEST_PLAIN_NUMBER);
	schema_add_pattern(schema, "^0[xX]0*[0-9a-fA-F]{1,16}$");
}

static void describe_string(cJSON *schema, const struct shape *shape)
{
	if (shape->choices)
		add_choices(schema, shape->choices);
	else
		cJSON_AddNumberToObject(schema, "minLength", 1);
}

static void describe_list(cJSON *schema, const struct shape *shape)
{
	cJSON_AddNumberToObject(schema, "minItems", 1);
	cJSON_AddItemToObject(schema, "items", schema_of(shape->element));
}

static void describe_map(cJSON *schema, const struct shape *shape)
{
	cJSON_AddNumberToObject(schema, "minProperties", 1);
	if (shape->choices)
		add_choices(cJSON_AddObjectToObject(schema, "propertyNames"), shape->choices);
	cJSON_AddItemToObject(schema, "additionalProperties", schema_of(shape->element));
}

static void describe_object(cJSON *schema, const struct shape *shape)
{
	cJSON *properties = cJSON_AddObjectToObject(schema, "properties");

	for (const struct member *member = shape->members; member->key; member++) {
		cJSON_AddItemToObject(properties, member->key, schema_of(member->shape));
		if (member->required)
			schema_add_word(schema, "required", member->key);
	}
	cJSON_AddFalseToObject(schema, "additionalProperties");
}

static void describe_either(cJSON *schema, const struct shape *shape)
{
	cJSON *options = cJSON_AddArrayToObject(schema, "anyOf");

	for (const struct shape *const *option = shape->options; *option; option++)
		cJSON_AddItemToArray(options, schema_of(*option));
}

static void describe(cJSON *schema, const struct shape *shape)
{
	static const struct {
		const char *type;
		void (*describe)(cJSON *schema, const struct shape *shape);
	} kinds[] = {
		[SHAPE_ANY] = { NULL, NULL },
		[SHAPE_NULL] = { "null", NULL },
		[SHAPE_BOOL] = { "boolean", NULL },
		[SHAPE_NUMBER] = { NULL, describe_number },
		[SHAPE_STRING] = { "string", describe_string },
		[SHAPE_LIST] = { "array", describe_list },
		[SHAPE_MAP] = { "object", describe_map },
		[SHAPE_OBJECT] = { "object", describe_object },
		[SHAPE_EITHER] = { NULL, describe_either },
	};

	if (kinds[shape->kind].type)
		cJSON_AddStringToObject(schema, "type", kinds[shape->kind].type);
	if (kinds[shape->kind].describe)
		kinds[shape->kind].describe(schema, shape);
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
