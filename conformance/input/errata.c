// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/errata.h"

#include "conformance/input/identity.h"
#include "conformance/input/part.h"

static const struct shape shape_entry = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("errata", &shape_errata), REQUIRED("vendor", &shape_vendor),
			   REQUIRED("family", &shape_family), OPTIONAL("models", &shape_models),
			   REQUIRED("about", &shape_string)),
};
const struct shape shape_errata_file = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("format", &shape_number),
			   OPTIONAL("parts", LIST_OF(&shape_entry))),
};

void errata_apply(const cJSON *table, struct dry_identity *identity)
{
	struct json_problem none = { 0 };
	const cJSON *entry;

	identity->errata = 0;
	cJSON_ArrayForEach(entry, json_get(table, "parts"))
		if (part_matches(identity, entry))
			identity_read(identity, entry, &none);
}
