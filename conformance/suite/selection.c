// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/selection.h"

#include <string.h>

#include "conformance/harness/pmu.h"
#include "conformance/input/part.h"
#include "conformance/steps/step.h"
#include "conformance/suite/choice.h"
#include "conformance/suite/unused.h"
#include "models/capability.h"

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

static bool matters(const struct vector_case *vector, enum dry_capability_id id)
{
	const char *memory = json_get_string(json_get(vector->json, "machine"), "memory", "");
	const struct pmu *pmu = pmu_in_name(vector->id);

	if (id == DRY_CAP_PHYSICAL_BITS)
		return strcmp(memory, "high") == 0;
	/* A case that asks for one of these is about what differs between such cores. */
	if (json_has_word(json_get(json_get(vector->json, "cpus"), "has"),
			  dry_capabilities[id].name) &&
	    (id == DRY_CAP_MICROARCHITECTURE || id == DRY_CAP_COUNTERS_TOPDOWN))
		return true;
	return pmu_in_name(dry_capabilities[id].name) == pmu ||
	       (pmu->depends_on && pmu->depends_on(id));
}

/* Adds the signature of @core_types to @seen, unless it is there. */
static bool is_new(GArray *seen, const struct vector_case *vector, const bool *mattering,
		   const struct dry_identity core_types[PROFILE_CORE_TYPES])
{
	struct signature signature = { 0 };

	if (pmu_in_name(vector->id)->depends_on_family)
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
		       const struct selection_request *request, bool everywhere, GError **error)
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
		if (everywhere || request->all_cpus || request->cpus ||
		    json_get_bool(cpus, "each", false) ||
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

static bool has_trial(const GArray *trials, const GPtrArray *cases, const struct profile *profile)
{
	for (guint i = 0; i < trials->len; i++) {
		const struct trial *trial = &g_array_index(trials, struct trial, i);

		if (profile ? trial->profile == profile
			    : g_ptr_array_find((GPtrArray *)cases, trial->vector, NULL))
			return true;
	}
	return false;
}

/* With --cpu, one word or one CPU may select no trial while the others do. */
static void note_unused(struct selection *selection, const struct choice *choice,
			const GPtrArray *profiles)
{
	for (guint i = 0; i < choice->words->len; i++) {
		const struct chosen_word *word = choice->words->pdata[i];

		if (!has_trial(selection->trials, word->cases, NULL))
			g_ptr_array_add(selection->notes,
					g_strdup_printf("no case of \"%s\" applies to a CPU that "
							"--cpu names",
							word->text));
	}
	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];

		if (!has_trial(selection->trials, NULL, profile))
			g_ptr_array_add(selection->notes,
					g_strdup_printf("no selected case applies to --cpu %s",
							profile->argument));
	}
}

static void note_unused_keys(struct selection *selection, const struct vector_case *vector,
			     guint first_trial)
{
	unsigned int units = 0;

	for (guint i = first_trial; i < selection->trials->len; i++) {
		struct dry_identity core_types[PROFILE_CORE_TYPES];

		trial_core_types(&g_array_index(selection->trials, struct trial, i), core_types);
		for_each_pmu(pmu)
			if (dry_capability_get(core_types, pmu->capability))
				units |= 1U << pmu->unit;
	}
	if (first_trial < selection->trials->len)
		unused_note_keys(vector, units, selection->notes);
}

static bool select_trials(struct selection *selection, struct catalog *catalog,
			  const struct selection_request *request, GError **error)
{
	g_autoptr(GPtrArray) profiles = choose_profiles(catalog, request->cpus, error);
	g_autoptr(Choice) choice = profiles
					   ? choice_new(selection->vectors, catalog, request->words,
							request->thorough, selection->notes, error)
					   : NULL;
	const GPtrArray *cases = selection->vectors->cases;

	if (!choice)
		return false;
	for (guint i = 0; i < cases->len; i++) {
		const struct vector_case *vector = cases->pdata[i];
		const guint first_trial = selection->trials->len;

		if (!g_hash_table_contains(choice->cases, vector))
			continue;
		/* A bug may depend on more than the capabilities that tell profiles apart. */
		if (!add_trials(selection->trials, vector, profiles, request,
				g_hash_table_contains(choice->of_findings, vector), error))
			return false;
		if (!vector->in_suite)
			note_unused_keys(selection, vector, first_trial);
	}
	if (request->cpus)
		note_unused(selection, choice, profiles);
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
	selection->notes = g_ptr_array_new_with_free_func(g_free);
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
	g_ptr_array_unref(selection->notes);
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
