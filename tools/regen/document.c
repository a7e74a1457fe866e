// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/document.h"

#include "tools/regen/bits.h"
#include "tools/regen/error.h"

cJSON *document_load(const char *path, GError **error)
{
	g_autofree char *text = NULL;
	g_autoptr(cJSON) json = NULL;
	const char *end = NULL;
	unsigned int line = 1;
	gsize size;

	if (!g_file_get_contents(path, &text, &size, error))
		return NULL;
	json = cJSON_ParseWithOpts(text, &end, true);
	if (json && end == text + size)
		return g_steal_pointer(&json);
	for (const char *c = text; c < end; c++)
		line += *c == '\n';
	fail(error, "%s:%u: not valid JSON", path, line);
	return NULL;
}

bool parse_number(const cJSON *json, uint64_t most, guint64 *number)
{
	const char *text = cJSON_GetStringValue(json);
	const double value = cJSON_GetNumberValue(json);

	if (text)
		return g_str_has_prefix(text, "0x") &&
		       g_ascii_string_to_unsigned(text + 2, 16, 0, most, number, NULL);
	if (!cJSON_IsNumber(json) || value < 0 || value >= (double)BIT(53))
		return false;
	*number = (guint64)value;
	return (double)*number == value && *number <= most;
}

uint64_t number_or_zero(const cJSON *json)
{
	guint64 number = 0;

	return parse_number(json, UINT64_MAX, &number) ? number : 0;
}
