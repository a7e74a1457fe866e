/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads a JSON file. */
#ifndef DRYPMU_TOOLS_REGEN_DOCUMENT_H
#define DRYPMU_TOOLS_REGEN_DOCUMENT_H

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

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

/* A number is whole, or a "0x..." string. */
bool parse_number(const cJSON *json, uint64_t most, guint64 *number);
uint64_t number_or_zero(const cJSON *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

#endif
