// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/errata.h"

#include "conformance/input/identity.h"
#include "conformance/input/part.h"

static const struct member entry_members[] = {
	{ "errata", &shape_errata, true }, { "vendor", &shape_vendor, true },
	{ "family", &shape_family, true }, { "models", &shape_models, false },
	{ "about", &shape_string, true },  { 0 },
};
static const struct shape shape_entry = { .kind = SHAPE_OBJECT, .members = entry_members };
static const struct shape shape_entries = { .kind = SHAPE_LIST, .element = &shape_entry };

static const struct member file_members[] = {
	{ "format", &shape_number, true },
	{ "parts", &shape_entries, false },
	{ 0 },
};
const struct shape shape_errata_file = { .kind = SHAPE_OBJECT, .members = file_members };

void errata_apply(const cJSON *table, struct dry_identity *identity)
{
	struct json_problem none = { 0 };
	const cJSON *entry;

	identity->errata = 0;
	cJSON_ArrayForEach(entry, json_get(table, "parts"))
		if (part_matches(identity, entry))
			identity_read(identity, entry, &none);
}
