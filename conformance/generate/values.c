// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/generate/values.h"

G_GNUC_PRINTF(1, 0)
static cJSON *make(const char *format, va_list arguments)
{
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	cJSON *json = cJSON_Parse(g_strdelimit(text, "'", '"'));

	g_assert(json);
	return json;
}

cJSON *json_make(const char *format, ...)
{
	va_list arguments;
	cJSON *json;

	va_start(arguments, format);
	json = make(format, arguments);
	va_end(arguments);
	return json;
}

void json_put(cJSON *object, const char *key, const char *format, ...)
{
	va_list arguments;

	cJSON_DeleteItemFromObjectCaseSensitive(object, key);
	va_start(arguments, format);
	cJSON_AddItemToObject(object, key, make(format, arguments));
	va_end(arguments);
}

GPtrArray *json_flatten(const cJSON *json)
{
	GPtrArray *values = g_ptr_array_new();

	g_ptr_array_add(values, (void *)json);
	for (guint i = 0; i < values->len; i++)
		for (cJSON *child = ((cJSON *)values->pdata[i])->child; child; child = child->next)
			g_ptr_array_add(values, child);
	return values;
}

bool json_is_amount(const cJSON *value)
{
	static const char *const keys[] = {
		"branches", "instructions", "cycles", "microseconds",	    "trace_bytes",
		"repeat",   "pmi_skid",	    "point",  "failing_allocation", NULL,
	};

	return cJSON_IsNumber(value) && value->string && g_strv_contains(keys, value->string);
}
