// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/draft.h"

#include <glib.h>
#include <inttypes.h>

#include "tools/regen/bits.h"

uint64_t draft_ask(struct draft *draft, unsigned int capability)
{
	draft->asked |= BIT(capability);
	return draft->values[capability];
}

cJSON *draft_step(struct draft *draft, const char *key, cJSON *value)
{
	cJSON *step = cJSON_CreateObject();

	cJSON_AddItemToObject(step, key, value);
	cJSON_AddItemToArray(draft->steps, step);
	return step;
}

cJSON *json_hex(uint64_t value)
{
	g_autofree char *text = g_strdup_printf("0x%" PRIx64, value);

	return value < 10 ? json_decimal(value) : cJSON_CreateString(text);
}

cJSON *json_decimal(uint64_t value)
{
	g_assert(value < BIT(53));
	return cJSON_CreateNumber((double)value);
}
