// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/sysfs.h"

static cJSON *add_step(struct draft *draft, const char *folder)
{
	return draft_step(draft, "sysfs", cJSON_CreateString(folder));
}

cJSON *expect_folder(struct draft *draft, const char *folder)
{
	return cJSON_AddObjectToObject(add_step(draft, folder), "expect");
}

void expect_no_folder(struct draft *draft, const char *folder)
{
	cJSON_AddNullToObject(add_step(draft, folder), "expect");
}

void expect_file(cJSON *folder, const char *name, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	cJSON_AddStringToObject(folder, name, text);
}

void expect_any_file(cJSON *folder, const char *name)
{
	cJSON_AddStringToObject(folder, name, "*");
}

void expect_no_file(cJSON *folder, const char *name)
{
	cJSON_AddNullToObject(folder, name);
}

void expect_term(cJSON *folder, const char *name, uint64_t mask)
{
	const int low = __builtin_ctzll(mask), high = 63 - __builtin_clzll(mask);

	if (low == high)
		expect_file(folder, name, "config:%d", low);
	else
		expect_file(folder, name, "config:%d-%d", low, high);
}

void expect_pmu(struct draft *draft, const char *pmu)
{
	expect_any_file(expect_folder(draft, pmu), "type");
}
