// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/description.h"

const struct vector_case *description_case(void)
{
	static struct vector_case description = { .id = "core/describe" };

	if (!description.json)
		description.json = cJSON_Parse("{\"steps\": [{\"describe\": true}]}");
	return &description;
}
