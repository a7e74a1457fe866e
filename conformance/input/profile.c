// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/profile.h"

#include <string.h>

#include "conformance/input/assumed.h"
#include "conformance/input/dump.h"
#include "conformance/input/errata.h"
#include "conformance/input/identity.h"
#include "conformance/input/part.h"
#include "conformance/input/schema.h"
#include "conformance/input/text_file.h"

#define NO_ROOM "with the assumed values it has more than %d leaves or %d MSRs"
#define NAME_PATTERN "^[A-Za-z0-9][A-Za-z0-9_.-]*$"

static bool check_name(const cJSON *value, struct json_problem *problem)
{
	return g_regex_match_simple(NAME_PATTERN, value->valuestring, G_REGEX_DOLLAR_ENDONLY, 0) ||
	       json_reject(problem, value, "a name is letters, digits, '-', '_' and '.'");
}

static void refine_name(cJSON *schema)
{
	schema_add_pattern(schema, NAME_PATTERN);
}

static const struct shape shape_name = { .kind = SHAPE_STRING,
					 .check = check_name,
					 .refine = refine_name };

static const struct shape shape_other_type = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("cpuid", &shape_cpuid_leaves)),
};
static const struct shape shape_file = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		REQUIRED("format", &shape_number), OPTIONAL("$schema", &shape_string),
		REQUIRED("name", &shape_name), REQUIRED("about", &shape_string),
		REQUIRED("source", &shape_string), OPTIONAL("cpuid", &shape_cpuid_leaves),
		OPTIONAL("msrs", &shape_constant_msrs), OPTIONAL("board", &shape_board),
		OPTIONAL("errata", &shape_errata), OPTIONAL("other_core_type", &shape_other_type)),
};

cJSON *profile_schema(void)
{
	return schema_of_file(&shape_file, "A drypmu CPU profile");
}

static bool assume(struct profile *profile, const cJSON *assumed)
{
	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++)
		if (!assumed_apply(assumed, &profile->core_types[i]))
			return false;
	return true;
}

static bool read_core_types(struct profile *profile, const cJSON *assumed,
			    struct json_problem *problem)
{
	const cJSON *root = profile->document->root;

	if (!identity_read(&profile->core_types[0], root, problem))
		return false;
	profile->core_types[1] = profile->core_types[0];
	if (!identity_read(&profile->core_types[1], json_get(root, "other_core_type"), problem))
		return false;
	return assume(profile, assumed) ||
	       json_reject(problem, root, NO_ROOM, DRY_MAX_LEAVES, DRY_MAX_CONSTANT_MSRS);
}

/* Takes over @text. */
static bool read_json(struct profile *profile, GString *text, const struct profile_tables *tables,
		      GError **error)
{
	struct json_problem problem = { 0 };

	profile->document = document_parse(profile->path, text, &shape_file, error);
	if (!profile->document)
		return false;
	profile->name = g_strdup(json_get_string(profile->document->root, "name", ""));
	profile->about = json_get_string(profile->document->root, "about", "");
	return read_core_types(profile, tables->assumed, &problem) ||
	       document_reject(profile->document, &problem, error);
}

/* Reports are UTF-8 and go by lines, and TAP gives '#' a meaning. */
static char *name_after_file(const char *path)
{
	char *name = g_filename_display_basename(path);

	for (char *c = name; *c; c++)
		if (g_ascii_iscntrl(*c) || *c == '#')
			*c = '_';
	return name;
}

static bool read_dump(struct profile *profile, GString *text, const struct profile_tables *tables,
		      GError **error)
{
	profile->name = name_after_file(profile->path);
	profile->about = "A raw dump";
	if (!dump_read(profile->path, text, profile->core_types, error))
		return false;
	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++)
		errata_apply(tables->errata, &profile->core_types[i]);
	if (assume(profile, tables->assumed))
		return true;
	return input_fail(error, "%s: " NO_ROOM, profile->path, DRY_MAX_LEAVES,
			  DRY_MAX_CONSTANT_MSRS);
}

static bool is_json(const char *path, const GString *text)
{
	return g_str_has_suffix(path, ".json") ||
	       g_regex_match_simple("\\A\\s*\\{\\s*\"", text->str, G_REGEX_RAW, 0);
}

struct profile *profile_load(const char *path, const struct profile_tables *tables, GError **error)
{
	g_autoptr(GString) text = text_file_read(path, error);
	struct profile *profile;

	if (!text)
		return NULL;
	profile = g_new0(struct profile, 1);
	profile->path = g_strdup(path);
	profile->argument = profile->path;
	if (is_json(path, text) ? read_json(profile, g_steal_pointer(&text), tables, error)
				: read_dump(profile, text, tables, error))
		return profile;
	profile_free(profile);
	return NULL;
}

void profile_free(struct profile *profile)
{
	document_free(profile->document);
	g_free((char *)profile->name);
	g_free(profile->path);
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
