// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/vector.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "conformance/input/schema.h"
#include "conformance/steps/step.h"
#include "conformance/suite/unused.h"
#include "models/bits.h"
#include "models/capability.h"

static bool is_id_part(const char *part)
{
	return *part && !part[strspn(part, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

static bool check_id(const cJSON *value, struct json_problem *problem)
{
	g_auto(GStrv) parts = g_strsplit(value->valuestring, "/", 3);

	if (g_strv_length(parts) != 3 || !is_id_part(parts[1]) || !is_id_part(parts[2]))
		return json_reject(problem, value,
				   "an id reads unit/area/name, in lower case with dashes");
	return g_strv_contains(pmu_ids, parts[0]) ||
	       json_reject_unknown(problem, value, "unit", parts[0], pmu_ids);
}

static bool reject_capability(const char *name, const cJSON *at, struct json_problem *problem)
{
	const char *known[DRY_CAP_COUNT + 1] = { 0 };

	for (size_t i = 0; i < DRY_CAP_COUNT; i++)
		known[i] = dry_capabilities[i].name;
	return json_reject_unknown(problem, at, "capability", name, known);
}

static bool check_capability_name(const cJSON *value, struct json_problem *problem)
{
	return dry_capability_named(value->valuestring) != DRY_CAP_COUNT ||
	       reject_capability(value->valuestring, value, problem);
}

static bool check_capability_value(const cJSON *value, struct json_problem *problem)
{
	const enum dry_capability_id id = dry_capability_named(value->string);
	uint64_t number = 0, most;

	if (id == DRY_CAP_COUNT)
		return reject_capability(value->string, value, problem);
	json_to_u64(value, &number);
	most = dry_get_bits(UINT64_MAX, dry_capabilities[id].mask);
	return number <= most ||
	       json_reject(problem, value, "\"%s\" holds at most %" PRIu64, value->string, most);
}

static bool check_alteration(const cJSON *value, struct json_problem *problem)
{
	if (!check_capability_value(value, problem))
		return false;
	return dry_capabilities[dry_capability_named(value->string)].source != DRY_FROM_OTHERS ||
	       json_reject(problem, value,
			   "\"%s\" follows from other capabilities; alter those (see docs/cpus.md)",
			   value->string);
}

static bool check_case(const cJSON *value, struct json_problem *problem)
{
	const cJSON *steps = json_get(value, "steps");

	return steps_check_names(steps, problem) && steps_check_effort(steps, problem) &&
	       unused_check_boot_options(value, problem);
}

static void refine_id(cJSON *schema)
{
	g_autofree char *units = g_strjoinv("|", (char **)pmu_ids);
	g_autofree char *pattern = g_strdup_printf("^(%s)/[a-z0-9-]+/[a-z0-9-]+$", units);

	schema_add_pattern(schema, pattern);
}

static void refine_capability_name(cJSON *schema)
{
	for (size_t i = 0; i < DRY_CAP_COUNT; i++)
		schema_add_word(schema, "enum", dry_capabilities[i].name);
}

static void refine_capability_values(cJSON *schema)
{
	refine_capability_name(cJSON_AddObjectToObject(schema, "propertyNames"));
}

static const struct shape shape_id = { SHAPE_STRING, .check = check_id, .refine = refine_id };

static const struct shape shape_capability = { SHAPE_STRING, .check = check_capability_name,
					       .refine = refine_capability_name };

static const struct shape shape_capability_values = {
	.kind = SHAPE_MAP,
	.element = SHAPE(SHAPE_NUMBER, .check = check_capability_value),
	.refine = refine_capability_values,
};

static const struct shape shape_alter = {
	.kind = SHAPE_MAP,
	.element = SHAPE(SHAPE_NUMBER, .check = check_alteration),
	.refine = refine_capability_values,
};

static const struct shape shape_cpus = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("has", LIST_OF(&shape_capability)),
			   OPTIONAL("lacks", LIST_OF(&shape_capability)),
			   OPTIONAL("where", &shape_capability_values),
			   OPTIONAL("names", &shape_strings), OPTIONAL("each", &shape_bool)),
};

static const struct shape shape_case = {
	.kind = SHAPE_OBJECT,
	.members =
		MEMBERS(REQUIRED("id", &shape_id), REQUIRED("about", &shape_string),
			OPTIONAL("rules", &shape_strings), OPTIONAL("cpus", &shape_cpus),
			OPTIONAL("alter", &shape_alter), OPTIONAL("machine", &shape_machine),
			OPTIONAL("needs", &shape_needs), OPTIONAL("thorough", &shape_bool),
			OPTIONAL("reconciled_on", &shape_strings), REQUIRED("steps", &shape_steps)),
	.check = check_case,
};

static const struct shape shape_file = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("format", &shape_number), OPTIONAL("$schema", &shape_string),
			   OPTIONAL("generated", &shape_string),
			   REQUIRED("cases", LIST_OF(&shape_case))),
};

cJSON *vector_schema(void)
{
	cJSON *schema = schema_of_file(&shape_file, "A drypmu vector");

	steps_define_in(schema);
	return schema;
}

static bool check_references(const cJSON *json, const struct catalog *catalog,
			     struct json_problem *problem)
{
	g_autofree const char **profiles = catalog_profile_names(catalog);
	const cJSON *name;

	cJSON_ArrayForEach(name, json_get(json, "rules"))
		if (!rules_check_id(catalog->rules, name, problem))
			return false;
	cJSON_ArrayForEach(name, json_get(json_get(json, "machine"), "provokes"))
		if (!rules_check_id(catalog->rules, name, problem))
			return false;
	cJSON_ArrayForEach(name, json_get(json_get(json, "cpus"), "names"))
		if (!g_strv_contains(profiles, name->valuestring))
			return json_reject_unknown(problem, name, "CPU", name->valuestring,
						   profiles);
	return true;
}

static bool add_case(struct vector_set *set, const struct vector_case *vector,
		     struct json_problem *problem)
{
	const struct vector_case *first = g_hash_table_lookup(set->by_id, vector->id);
	struct vector_case *copy;

	if (first)
		return json_reject(problem, json_get(vector->json, "id"),
				   "the case at %s:%u has this id already", first->file,
				   vector_case_line(first, NULL));
	copy = g_memdup2(vector, sizeof(*vector));
	g_ptr_array_add(set->cases, copy);
	g_hash_table_insert(set->by_id, (char *)copy->id, copy);
	return true;
}

/* Identifies a file by device and inode. NULL if it is missing, which reading it will report. */
static char *identify_file(const char *path)
{
	struct stat status;

	if (stat(path, &status) != 0)
		return NULL;
	return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static bool load(struct vector_set *set, const struct catalog *catalog, const char *path,
		 bool in_suite, GError **error)
{
	struct json_problem problem = { 0 };
	g_autofree char *identity = identify_file(path);
	struct document *document;
	const char *file;
	const cJSON *json;

	if (identity && g_hash_table_contains(set->files, identity))
		return true;
	document = document_load(path, &shape_file, error);
	if (!document)
		return false;
	g_ptr_array_add(set->documents, document);
	if (identity)
		g_hash_table_add(set->files, g_steal_pointer(&identity));
	file = document->path;
	if (in_suite)
		file = strstr(file + strlen(catalog->data_dir), "vectors/");
	cJSON_ArrayForEach(json, json_get(document->root, "cases")) {
		const struct vector_case vector = {
			.id = json_get_string(json, "id", ""),
			.json = json,
			.document = document,
			.file = file,
			.in_suite = in_suite,
		};

		if (!check_references(json, catalog, &problem) || !add_case(set, &vector, &problem))
			return document_reject(document, &problem, error);
	}
	return true;
}

bool vector_set_load_file(struct vector_set *set, const struct catalog *catalog, const char *path,
			  GError **error)
{
	return load(set, catalog, path, false, error);
}

bool vector_set_load_suite(struct vector_set *set, const struct catalog *catalog, GError **error)
{
	for (const char *const *unit = pmu_ids; *unit; unit++) {
		g_autofree char *folder =
			g_build_filename(catalog->data_dir, "vectors", *unit, NULL);
		g_autoptr(GPtrArray) paths = document_list(folder, error);

		if (!paths)
			return false;
		for (guint i = 0; i < paths->len; i++)
			if (!load(set, catalog, paths->pdata[i], true, error))
				return false;
	}
	return true;
}

struct vector_set *vector_set_new(void)
{
	struct vector_set *set = g_new(struct vector_set, 1);

	set->cases = g_ptr_array_new_with_free_func(g_free);
	set->by_id = g_hash_table_new(g_str_hash, g_str_equal);
	set->documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
	set->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return set;
}

void vector_set_free(struct vector_set *set)
{
	g_hash_table_unref(set->by_id);
	g_ptr_array_unref(set->cases);
	g_ptr_array_unref(set->documents);
	g_hash_table_unref(set->files);
	g_free(set);
}

unsigned int vector_case_line(const struct vector_case *vector, const char *step)
{
	g_auto(GStrv) numbers = g_strsplit(step ? step : "", ".", -1);
	const cJSON *at = vector->json;

	for (char **number = numbers; *number; number++) {
		const int index = (int)g_ascii_strtoull(*number, NULL, 10) - 1;
		const cJSON *inner = cJSON_GetArrayItem(json_get(at, "steps"), index);

		if (!inner)
			break;
		at = inner;
	}
	return document_line(vector->document, at);
}
