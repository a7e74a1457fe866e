// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/selection.h"

#include <string.h>

#include "conformance/input/part.h"
#include "conformance/input/spelling.h"
#include "conformance/steps/step.h"
#include "models/capability.h"

static const char *const everything[] = { "", NULL };

/* What a case can tell two profiles apart by; zero for the other capabilities. */
struct signature {
	uint64_t values[PROFILE_CORE_TYPES][DRY_CAP_COUNT];
	uint64_t family;
};

static uint64_t capability(const struct dry_identity *identity, const char *name)
{
	return dry_capability_get(identity, dry_capability_named(name));
}

static bool meets(const struct dry_identity *identity, const cJSON *cpus)
{
	const cJSON *where = json_get(cpus, "where");
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(cpus, "has"))
		if (!capability(identity, entry->valuestring))
			return false;
	cJSON_ArrayForEach(entry, json_get(cpus, "lacks"))
		if (capability(identity, entry->valuestring))
			return false;
	cJSON_ArrayForEach(entry, where)
		if (capability(identity, entry->string) != json_get_u64(where, entry->string, 0))
			return false;
	return true;
}

static bool applies(const struct trial *trial)
{
	const cJSON *cpus = json_get(trial->vector->json, "cpus");
	const cJSON *names = json_get(cpus, "names");
	const cJSON *name;

	/* The first core type is the one that Linux boots on and that steps start on. */
	if (!meets(&trial->profile->core_types[0], cpus))
		return false;
	cJSON_ArrayForEach(name, names)
		if (strcmp(name->valuestring, trial->profile->name) == 0)
			return true;
	return !names;
}

bool trial_core_types(const struct trial *trial, struct dry_identity core_types[PROFILE_CORE_TYPES])
{
	const cJSON *alter = json_get(trial->vector->json, "alter");
	const cJSON *entry;

	for (size_t i = 0; i < PROFILE_CORE_TYPES; i++) {
		core_types[i] = trial->profile->core_types[i];
		cJSON_ArrayForEach(entry, alter)
			if (!dry_capability_set(&core_types[i], dry_capability_named(entry->string),
						json_get_u64(alter, entry->string, 0)))
				return false;
	}
	return true;
}

/* Does the id or capability @name belong to @unit? */
static bool is_of_unit(const char *name, const char *unit)
{
	const size_t length = strcspn(name, "./");

	return strncmp(name, unit, length) == 0 && !unit[length];
}

static bool matters(const struct vector_case *vector, enum dry_capability_id id)
{
	const char *memory = json_get_string(json_get(vector->json, "machine"), "memory", "");

	if (id == DRY_CAP_PHYSICAL_BITS)
		return strcmp(memory, "high") == 0;
	/* BTS may exclude PT, and both BTS and IBS interrupt through the core counters' NMI. */
	if (is_of_unit(vector->id, "bts") && (id == DRY_CAP_PT || id == DRY_CAP_CORE_INTEL_VERSION))
		return true;
	if (is_of_unit(vector->id, "ibs") && is_of_unit(dry_capabilities[id].name, "core"))
		return true;
	for (const char *const *unit = vector_units; *unit; unit++)
		if (is_of_unit(dry_capabilities[id].name, *unit))
			return is_of_unit(vector->id, *unit) || is_of_unit(vector->id, "core");
	return false;
}

/* Adds the signature of @core_types to @seen, unless it is there. */
static bool is_new(GArray *seen, const struct vector_case *vector, const bool *mattering,
		   const struct dry_identity core_types[PROFILE_CORE_TYPES])
{
	struct signature signature = { 0 };

	/* AMD's drivers choose by family much that no CPUID bit tells. */
	if (is_of_unit(vector->id, "ibs"))
		signature.family = part_of(&core_types[0]).family;
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++) {
		if (!mattering[id])
			continue;
		for (size_t i = 0; i < PROFILE_CORE_TYPES; i++)
			signature.values[i][id] = dry_capability_get(&core_types[i], id);
	}
	for (guint i = 0; i < seen->len; i++)
		if (!memcmp(&g_array_index(seen, struct signature, i), &signature,
			    sizeof(signature)))
			return false;
	g_array_append_val(seen, signature);
	return true;
}

static bool add_trials(GArray *trials, const struct vector_case *vector, const GPtrArray *profiles,
		       const struct selection_request *request, GError **error)
{
	g_autoptr(GArray) seen = g_array_new(false, false, sizeof(struct signature));
	const cJSON *cpus = json_get(vector->json, "cpus");
	const guint before = trials->len;
	bool mattering[DRY_CAP_COUNT];
	struct json_problem problem;

	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
		mattering[id] = matters(vector, id);
	for (guint i = 0; i < profiles->len; i++) {
		const struct trial trial = { vector, profiles->pdata[i] };
		struct dry_identity core_types[PROFILE_CORE_TYPES];

		if (!applies(&trial))
			continue;
		if (!trial_core_types(&trial, core_types)) {
			json_reject(&problem, json_get(vector->json, "alter"),
				    "%s has no room for another leaf or MSR", trial.profile->name);
			return document_reject(vector->document, &problem, error);
		}
		if (request->all_cpus || request->cpus ||
		    is_new(seen, vector, mattering, core_types))
			g_array_append_val(trials, trial);
	}
	if (trials->len > before || request->cpus)
		return true;
	json_reject(&problem, cpus ? cpus : vector->json,
		    "no CPU profile is like this; select one that exists and \"alter\" it");
	return document_reject(vector->document, &problem, error);
}

static GPtrArray *choose_profiles(struct catalog *catalog, const char *const *cpus, GError **error)
{
	g_autoptr(GPtrArray) profiles = NULL;

	if (!cpus)
		return g_ptr_array_ref(catalog->profiles);
	profiles = g_ptr_array_new();
	for (; *cpus; cpus++) {
		const struct profile *profile = catalog_profile(catalog, *cpus, error);

		if (!profile)
			return NULL;
		if (!g_ptr_array_find(profiles, profile, NULL))
			g_ptr_array_add(profiles, (void *)profile);
	}
	return g_steal_pointer(&profiles);
}

static void reject_prefix(const struct vector_set *set, const char *prefix, GError **error)
{
	g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *hint = NULL;
	const char *nearest;

	/* Every unit, area and id. */
	for (guint i = 0; i < set->cases->len; i++) {
		const char *id = ((const struct vector_case *)set->cases->pdata[i])->id;

		g_ptr_array_add(known, g_strndup(id, strchr(id, '/') - id));
		g_ptr_array_add(known, g_strndup(id, strrchr(id, '/') - id));
		g_ptr_array_add(known, g_strdup(id));
	}
	g_ptr_array_add(known, NULL);
	nearest = spelling_nearest(prefix, (const char *const *)known->pdata);
	hint = nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
	g_set_error(error, INPUT_ERROR, 0,
		    "no case id starts with \"%s\"%s\n`drypmu run --list` lists the cases.", prefix,
		    hint);
}

static bool is_left_out(const struct vector_case *vector, const char *const *thorough)
{
	for (; thorough && *thorough; thorough++)
		if (g_str_has_prefix(vector->id, *thorough))
			return false;
	return json_get_bool(vector->json, "thorough", false);
}

static bool add_by_prefix(const struct vector_set *set, const char *prefix,
			  const char *const *thorough, GHashTable *chosen)
{
	bool found = false;

	for (guint i = 0; i < set->cases->len; i++) {
		struct vector_case *vector = set->cases->pdata[i];

		if (g_str_has_prefix(vector->id, prefix) && !is_left_out(vector, thorough)) {
			g_hash_table_add(chosen, vector);
			found = true;
		}
	}
	return found;
}

/* A whole id means that case alone, or a rerun would bring its longer namesakes along. */
static bool choose_by_prefix(const struct vector_set *set, const char *prefix,
			     const char *const *thorough, GHashTable *chosen, GError **error)
{
	void *exact = g_hash_table_lookup(set->by_id, prefix);

	if (exact) {
		g_hash_table_add(chosen, exact);
		return true;
	}
	if (add_by_prefix(set, prefix, thorough, chosen) ||
	    add_by_prefix(set, prefix, everything, chosen))
		return true;
	reject_prefix(set, prefix, error);
	return false;
}

/* All the cases of each named file, unless @words give ids of some of them. */
static void choose_from_files(const struct vector_set *set, const char *const *words,
			      GHashTable *chosen)
{
	g_autoptr(GHashTable) narrowed = g_hash_table_new(NULL, NULL);

	for (; *words; words++) {
		const struct vector_case *vector = g_hash_table_lookup(set->by_id, *words);

		if (vector)
			g_hash_table_add(narrowed, (void *)vector->document);
	}
	for (guint i = 0; i < set->cases->len; i++) {
		struct vector_case *vector = set->cases->pdata[i];

		if (!g_hash_table_contains(narrowed, vector->document))
			g_hash_table_add(chosen, vector);
	}
}

static bool choose_cases(struct vector_set *set, const struct catalog *catalog,
			 const char *const *words, const char *const *thorough, GHashTable *chosen,
			 GError **error)
{
	for (const char *const *word = words; *word; word++)
		if (catalog_is_file(*word) && !vector_set_load_file(set, catalog, *word, error))
			return false;
	choose_from_files(set, words, chosen);
	for (const char *const *word = words; *word; word++) {
		if (catalog_is_file(*word))
			continue;
		/* Only if need be, so that an edited copy of one of the suite's files can run. */
		if (!g_hash_table_contains(set->by_id, *word) &&
		    !vector_set_load_suite(set, catalog, error))
			return false;
		if (!choose_by_prefix(set, *word, thorough, chosen, error))
			return false;
	}
	return true;
}

static bool select_trials(struct selection *selection, struct catalog *catalog,
			  const struct selection_request *request, GError **error)
{
	const char *const *words = request->words && *request->words ? request->words : everything;
	g_autoptr(GPtrArray) profiles = choose_profiles(catalog, request->cpus, error);
	g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
	const GPtrArray *cases = selection->vectors->cases;

	if (!profiles ||
	    !choose_cases(selection->vectors, catalog, words, request->thorough, chosen, error))
		return false;
	for (guint i = 0; i < cases->len; i++)
		if (g_hash_table_contains(chosen, cases->pdata[i]) &&
		    !add_trials(selection->trials, cases->pdata[i], profiles, request, error))
			return false;
	if (!selection->trials->len)
		g_set_error(
			error, INPUT_ERROR, 0,
			"no selected case applies to a CPU that --cpu names\n"
			"With --list --all-cpus instead of --cpu, drypmu shows where each does.");
	return selection->trials->len;
}

/* In turn, so that the slow cases of one area are spread over all shards. */
static void keep_shard(GArray *trials, struct shard shard)
{
	guint kept = 0;

	for (guint i = shard.index; i < trials->len; i += MAX(shard.count, 1))
		g_array_index(trials, struct trial, kept++) =
			g_array_index(trials, struct trial, i);
	g_array_set_size(trials, kept);
}

struct selection *selection_new(struct catalog *catalog, const struct selection_request *request,
				GError **error)
{
	struct selection *selection = g_new(struct selection, 1);

	selection->trials = g_array_new(false, false, sizeof(struct trial));
	selection->vectors = vector_set_new();
	if (!select_trials(selection, catalog, request, error)) {
		selection_free(selection);
		return NULL;
	}
	keep_shard(selection->trials, request->shard);
	return selection;
}

void selection_free(struct selection *selection)
{
	if (!selection)
		return;
	g_array_unref(selection->trials);
	vector_set_free(selection->vectors);
	g_free(selection);
}

bool selection_needs_kernel(const struct selection *selection)
{
	for (guint i = 0; i < selection->trials->len; i++) {
		const struct trial *trial = &g_array_index(selection->trials, struct trial, i);

		if (steps_need_kernel(json_get(trial->vector->json, "steps")))
			return true;
	}
	return false;
}
