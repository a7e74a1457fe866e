// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/document.h"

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
