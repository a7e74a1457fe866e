// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/profile.h"

#include <string.h>

#include "conformance/input/assumed.h"
#include "conformance/input/identity.h"
#include "conformance/input/part.h"

static bool check_name(const cJSON *value, struct json_problem *problem)
{
	return g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_.-]*\\z", value->valuestring, 0, 0) ||
	       json_reject(problem, value, "a name is letters, digits, '-', '_' and '.'");
}

static const struct shape shape_name = { .kind = SHAPE_STRING, .check = check_name };

static const struct member other_type_members[] = {
	{ "cpuid", &shape_cpuid_leaves, true },
	{ 0 },
};
static const struct shape shape_other_type = {
	.kind = SHAPE_OBJECT,
	.members = other_type_members,
};

static const struct member file_members[] = {
	{ "format", &shape_number, true },
	{ "name", &shape_name, true },
	{ "about", &shape_string, true },
	{ "source", &shape_string, true },
	{ "cpuid", &shape_cpuid_leaves, false },
	{ "msrs", &shape_constant_msrs, false },
	{ "board", &shape_board, false },
	{ "errata", &shape_errata, false },
	{ "other_core_type", &shape_other_type, false },
	{ 0 },
};
static const struct shape shape_file = { .kind = SHAPE_OBJECT, .members = file_members };

static bool read_core_types(struct profile *profile, const cJSON *assumed,
			    struct json_problem *problem)
{
	const cJSON *root = profile->document->root;

	if (!identity_read(&profile->core_types[0], root, problem))
		return false;
	profile->core_types[1] = profile->core_types[0];
	if (!identity_read(&profile->core_types[1], json_get(root, "other_core_type"), problem))
		return false;
	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++)
		if (!assumed_apply(assumed, &profile->core_types[i]))
			return json_reject(
				problem, root,
				"with the assumed values it has more than %d leaves or %d MSRs",
				DRY_MAX_LEAVES, DRY_MAX_CONSTANT_MSRS);
	return true;
}

struct profile *profile_load(const char *path, const cJSON *assumed, GError **error)
{
	struct document *document = document_load(path, &shape_file, error);
	struct json_problem problem = { 0 };
	struct profile *profile;

	if (!document)
		return NULL;
	profile = g_new0(struct profile, 1);
	profile->document = document;
	profile->name = json_get_string(document->root, "name", "");
	profile->about = json_get_string(document->root, "about", "");
	profile->argument = document->path;
	if (read_core_types(profile, assumed, &problem))
		return profile;
	document_reject(document, &problem, error);
	profile_free(profile);
	return NULL;
}

void profile_free(struct profile *profile)
{
	document_free(profile->document);
	g_free(profile);
}

static uint32_t model_rank(const struct profile *profile)
{
	const struct part part = part_of(&profile->core_types[0]);

	return part.family ? part.family << 12 | part.model << 4 | part.stepping : INT_MAX;
}

int profile_compare(const struct profile *a, const struct profile *b)
{
	const int by_model = (int)model_rank(a) - (int)model_rank(b);

	return by_model ? by_model : strcmp(a->name, b->name);
}
