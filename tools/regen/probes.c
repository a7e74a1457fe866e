// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/probes.h"

#define SAMPLE_PERIOD 100003

struct probes probes_begin(struct draft *draft)
{
	return (struct probes){ draft, cJSON_CreateArray(), cJSON_CreateArray(), 0, false };
}

void probes_add(struct probes *probes, bool accepted, const char *format, ...)
{
	g_autofree char *event = NULL;
	va_list arguments;

	va_start(arguments, format);
	event = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	cJSON_AddItemToArray(accepted ? probes->accepted : probes->refused,
			     cJSON_CreateString(event));
}

static void add_step(const struct probes *probes, cJSON *events, const char *refusal)
{
	cJSON *step;

	if (!events->child) {
		cJSON_Delete(events);
		return;
	}
	step = draft_step(probes->draft, "probe", events);
	if (probes->cpu_period) {
		cJSON_AddItemToObject(step, "cpu", json_decimal(1));
		cJSON_AddItemToObject(cJSON_AddObjectToObject(step, "attr"), "sample_period",
				      json_decimal(probes->cpu_period));
	}
	if (refusal)
		cJSON_AddStringToObject(step, "expect", refusal);
	if (refusal && probes->unused_bits)
		cJSON_AddTrueToObject(step, "unless_new_term");
}

void probes_end(struct probes *probes)
{
	add_step(probes, probes->accepted, NULL);
	add_step(probes, probes->refused, "EINVAL");
}

cJSON *probe_sampling(struct draft *draft, const char *event, const char *refusal)
{
	cJSON *step = draft_step(draft, "probe", cJSON_CreateStringArray(&event, 1));
	cJSON *attr = cJSON_AddObjectToObject(step, "attr");

	cJSON_AddItemToObject(attr, "sample_period", json_decimal(SAMPLE_PERIOD));
	if (refusal)
		cJSON_AddStringToObject(step, "expect", refusal);
	return attr;
}
