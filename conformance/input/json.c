// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/json.h"

#include <string.h>

#include "conformance/input/spelling.h"

G_DEFINE_QUARK(drypmu_input_error, input_error)

bool json_reject(struct json_problem *problem, const cJSON *at, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	problem->at = at;
	problem->text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return false;
}

bool json_reject_unknown(struct json_problem *problem, const cJSON *at, const char *what,
			 const char *word, const char *const *known)
{
	g_autofree char *complaint = spelling_complaint(what, word, known);

	return json_reject(problem, at, "%s", complaint);
}

bool json_to_u64(const cJSON *value, uint64_t *number)
{
	if (cJSON_IsString(value))
		return g_ascii_strncasecmp(value->valuestring, "0x", 2) == 0 &&
		       g_ascii_string_to_unsigned(value->valuestring + 2, 16, 0, G_MAXUINT64,
						  number, NULL);
	if (!cJSON_IsNumber(value) || !(value->valuedouble >= 0 && value->valuedouble < 0x1p53))
		return false;
	*number = (uint64_t)value->valuedouble;
	return (double)*number == value->valuedouble;
}

const cJSON *json_get(const cJSON *object, const char *key)
{
	const cJSON *member = key && cJSON_IsObject(object) ? object->child : NULL;

	/* Nearly every look-up is for a key that is absent, and the first letter tells. */
	while (member && (member->string[0] != key[0] || strcmp(member->string, key) != 0))
		member = member->next;
	return member;
}

uint64_t json_get_u64(const cJSON *object, const char *key, uint64_t otherwise)
{
	uint64_t number;

	return json_to_u64(json_get(object, key), &number) ? number : otherwise;
}

const char *json_get_string(const cJSON *object, const char *key, const char *otherwise)
{
	const cJSON *value = json_get(object, key);

	return cJSON_IsString(value) ? value->valuestring : otherwise;
}

bool json_get_bool(const cJSON *object, const char *key, bool otherwise)
{
	const cJSON *value = json_get(object, key);

	return cJSON_IsBool(value) ? cJSON_IsTrue(value) : otherwise;
}

bool json_has_word(const cJSON *list, const char *word)
{
	const cJSON *value;

	cJSON_ArrayForEach(value, list)
		if (g_strcmp0(value->valuestring, word) == 0)
			return true;
	return false;
}
