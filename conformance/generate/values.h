/* SPDX-License-Identifier: GPL-2.0-only */
/* Making and walking the JSON of a case. */
#ifndef DRYPMU_CONFORMANCE_GENERATE_VALUES_H
#define DRYPMU_CONFORMANCE_GENERATE_VALUES_H

#include "conformance/input/json.h"

/* A new value, from JSON in which ' stands for ". */
cJSON *json_make(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Likewise a member of @object. */
void json_put(cJSON *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Lists each value within @json, outermost first. */
GPtrArray *json_flatten(const cJSON *json);
/* Is @value a number that says how much, where a little more or less is as valid? */
bool json_is_amount(const cJSON *value);

#endif
