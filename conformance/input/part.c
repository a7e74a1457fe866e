// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/part.h"

#include <string.h>

#include "models/bits.h"
#include "models/capability.h"

struct part part_of(const struct dry_identity *identity)
{
	uint32_t leaf[4];

	dry_cpuid(identity, 1, 0, leaf);
	return (struct part){
		.vendor = dry_capability_get(identity, DRY_CAP_VENDOR),
		.family = dry_get_bits(leaf[DRY_EAX], DRY_MASK(11, 8)) +
			  dry_get_bits(leaf[DRY_EAX], DRY_MASK(27, 20)),
		.model = dry_get_bits(leaf[DRY_EAX], DRY_MASK(19, 16)) << 4 |
			 dry_get_bits(leaf[DRY_EAX], DRY_MASK(7, 4)),
		.stepping = dry_get_bits(leaf[DRY_EAX], DRY_MASK(3, 0)),
	};
}

/* A single number is a range of one. */
static void read_range(const cJSON *range, uint64_t *first, uint64_t *last)
{
	const bool is_pair = cJSON_IsArray(range);

	*first = 0;
	*last = 0;
	json_to_u64(is_pair ? cJSON_GetArrayItem(range, 0) : range, first);
	json_to_u64(is_pair ? cJSON_GetArrayItem(range, 1) : range, last);
}

static bool check_range(const cJSON *value, struct json_problem *problem)
{
	uint64_t first, last;

	read_range(value, &first, &last);
	return (cJSON_GetArraySize(value) == 2 && first <= last) ||
	       json_reject(problem, value, "a range is two models, the lower one first");
}

static const struct shape shape_model = { .kind = SHAPE_NUMBER, .most = 0xff };
static const struct shape shape_range = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(&shape_model,
			   SHAPE(SHAPE_LIST, .element = &shape_model, .check = check_range)),
};

const struct shape shape_vendor = { .kind = SHAPE_STRING, .choices = STRINGS("intel", "amd") };
const struct shape shape_family = { .kind = SHAPE_NUMBER, .least = 1, .most = 0xf + 0xff };
const struct shape shape_models = { .kind = SHAPE_LIST, .element = &shape_range };

bool part_check_entry(const cJSON *entry, struct json_problem *problem)
{
	if (json_get(entry, "models") && !json_get(entry, "family"))
		return json_reject(problem, entry, "\"models\" needs a \"family\"");
	if (json_get(entry, "family") && !json_get(entry, "vendor"))
		return json_reject(problem, entry, "\"family\" needs a \"vendor\"");
	return true;
}

bool part_matches(const struct dry_identity *identity, const cJSON *entry)
{
	const char *vendor = json_get_string(entry, "vendor", NULL);
	const cJSON *models = json_get(entry, "models");
	const struct part part = part_of(identity);
	const uint64_t type = dry_capability_get(identity, DRY_CAP_CORE_TYPE);
	const cJSON *range;

	if (vendor && part.vendor != (strcmp(vendor, "amd") ? DRY_VENDOR_INTEL : DRY_VENDOR_AMD))
		return false;
	if (json_get_u64(entry, "family", part.family) != part.family)
		return false;
	if (json_get_u64(entry, "hybrid_type", type) != type)
		return false;
	cJSON_ArrayForEach(range, models) {
		uint64_t first, last;

		read_range(range, &first, &last);
		if (part.model >= first && part.model <= last)
			return true;
	}
	return !models;
}
