/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads a JSON file. */
#ifndef DRYPMU_TOOLS_REGEN_DOCUMENT_H
#define DRYPMU_TOOLS_REGEN_DOCUMENT_H

#include <cJSON.h>
#include <glib.h>

/* NULL if the file cannot be read or is not JSON. */
cJSON *document_load(const char *path, GError **error);

static inline const cJSON *member(const cJSON *object, const char *key)
{
	return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* NULL unless it is a string. */
static inline const char *text_of(const cJSON *object, const char *key)
{
	return cJSON_GetStringValue(member(object, key));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

#endif
