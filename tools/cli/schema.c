// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu schema` */
#include <stdio.h>

#include "conformance/suite/report.h"
#include "conformance/suite/vector.h"
#include "tools/common/command.h"
#include "tools/util/error.h"

#define WIDTH 100
#define INDENT 2

static void print_value(const cJSON *value, int depth);

/* A list of words is filled; anything else gets a line for each member. */
static void print_members(const cJSON *value, int depth)
{
	size_t column = WIDTH;

	for (const cJSON *child = value->child; child; child = child->next) {
		const bool is_word = cJSON_IsArray(value) && cJSON_IsString(child);
		const size_t width =
			is_word ? strlen(child->valuestring) + strlen(" \"\",") : WIDTH;

		if (column + width > WIDTH)
			column = printf("\n%*s", depth * INDENT, "");
		else
			putchar(' ');
		column += width;
		if (child->string)
			printf("\"%s\": ", child->string);
		print_value(child, depth);
		if (child->next)
			putchar(',');
	}
}

/* cJSON's own layout would be four times as long. */
static void print_value(const cJSON *value, int depth)
{
	g_autofree char *line = cJSON_PrintUnformatted(value);

	if (!value->child || strlen(line) <= WIDTH) {
		fputs(line, stdout);
		return;
	}
	putchar(line[0]);
	print_members(value, depth + 1);
	printf("\n%*s%c", depth * INDENT, "", line[strlen(line) - 1]);
}

static cJSON *schema_named(char **words, GError **error)
{
	const char *name = words[0] ? words[0] : "vector";

	if (g_strv_length(words) <= 1 && g_str_equal(name, "vector"))
		return vector_schema();
	if (g_strv_length(words) <= 1 && g_str_equal(name, "cpu"))
		return profile_schema();
	bad_input(error, "give `drypmu schema` either \"vector\" or \"cpu\"");
	return NULL;
}

int command_schema(char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[vector|cpu]");
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) words = NULL;
	cJSON *schema;

	g_option_context_set_summary(
		context,
		"Prints the JSON Schema of vectors (default) or of CPU profiles, for an editor.");
	words = command_parse(context, argv, &error);
	schema = words ? schema_named(words, &error) : NULL;
	if (!schema)
		return command_fail(error);
	print_value(schema, 0);
	putchar('\n');
	cJSON_Delete(schema);
	return STATUS_GOOD;
}
