// SPDX-License-Identifier: GPL-2.0-only
#include "tools/util/json_format.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define STEPS_START "\"steps\": ["

enum {
	WIDTH = 100,
	CASE_INDENT = 2,
	MEMBER_INDENT = 4,
	STEP_INDENT = 6,
	WRAP_INDENT = 8
};

static size_t column(const GString *out)
{
	const char *newline = memrchr(out->str, '\n', out->len);

	return newline ? (size_t)(out->str + out->len - newline - 1) : out->len;
}

static void new_line(GString *out, int indent)
{
	g_string_append_printf(out, "\n%*s", indent, "");
}

static bool is_container(const cJSON *json)
{
	return cJSON_IsArray(json) || cJSON_IsObject(json);
}

static void append_value(GString *out, const cJSON *json, bool wrap, size_t trailer);

static size_t unwrapped_width(const cJSON *json)
{
	g_autoptr(GString) text = g_string_new(NULL);

	append_value(text, json, false, 0);
	return text->len;
}

/* A value too long even for its own line starts on this one, if its first item fits here. */
static bool starts_new_line(const GString *out, const cJSON *json, size_t trailer)
{
	size_t width = unwrapped_width(json) + trailer;

	if (WRAP_INDENT + width > WIDTH && json->child)
		width = (json->string ? strlen(json->string) + strlen("\"\": ") : 0) +
			unwrapped_width(json->child) + strlen("[,");
	return column(out) + 1 + width > WIDTH;
}

/* Appends @json with its key. @trailer characters will follow on the same line. */
static void append_value(GString *out, const cJSON *json, bool wrap, size_t trailer)
{
	const cJSON *item;

	if (json->string)
		g_string_append_printf(out, "\"%s\": ", json->string);
	if (!is_container(json)) {
		char *text = cJSON_PrintUnformatted(json);

		g_string_append(out, text);
		cJSON_free(text);
		return;
	}
	g_string_append_c(out, cJSON_IsArray(json) ? '[' : '{');
	cJSON_ArrayForEach(item, json) {
		const size_t after = item->next ? 1 : 1 + trailer;

		if (item != json->child) {
			g_string_append_c(out, ',');
			if (wrap && starts_new_line(out, item, after))
				new_line(out, WRAP_INDENT);
			else
				g_string_append_c(out, ' ');
		}
		append_value(out, item, wrap, after);
	}
	g_string_append_c(out, cJSON_IsArray(json) ? ']' : '}');
}

static void append_steps(GString *out, const cJSON *steps)
{
	const cJSON *step;

	g_string_append(out, STEPS_START);
	cJSON_ArrayForEach(step, steps) {
		const char *trailer = step->next ? "," : " ] },";

		new_line(out, STEP_INDENT);
		append_value(out, step, true, strlen(trailer));
		g_string_append(out, step->next ? "," : " ]");
	}
}

/* Short members share a line. The steps come last. */
static void append_case(GString *out, const cJSON *json)
{
	const cJSON *item;

	g_string_append_c(out, '{');
	cJSON_ArrayForEach(item, json) {
		const size_t width = item->next ? unwrapped_width(item) + 1 : strlen(STEPS_START);

		if (item != json->child && column(out) + 1 + width > WIDTH)
			new_line(out, MEMBER_INDENT);
		else
			g_string_append_c(out, ' ');
		if (item->next) {
			append_value(out, item, true, 1);
			g_string_append_c(out, ',');
		} else {
			append_steps(out, item);
		}
	}
	g_string_append(out, " }");
}

char *format_vector(const cJSON *cases, const char *generated)
{
	GString *out = g_string_new("{ \"format\": 1, ");
	const cJSON *item;

	if (generated)
		g_string_append_printf(out, "\"generated\": \"%s\", ", generated);
	g_string_append(out, "\"cases\": [");
	cJSON_ArrayForEach(item, cases) {
		new_line(out, CASE_INDENT);
		append_case(out, item);
		if (item->next)
			g_string_append_c(out, ',');
	}
	g_string_append(out, "\n] }\n");
	return g_string_free(out, FALSE);
}
