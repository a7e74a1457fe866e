// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/targets.h"

#include "tools/common/command.h"

static bool is_unit(const char *word)
{
	g_autofree char *name = g_strndup(word, strlen(word) - g_str_has_suffix(word, "/"));

	return g_strv_contains(pmu_ids, name);
}

/* Those of the cases that `drypmu run` would choose, so a prefix means the same to both. */
static unsigned int choose_units(char **words, struct catalog *catalog, GError **error)
{
	const struct selection_request request = { .words = (const char *const *)words };
	struct selection *selection;
	unsigned int units = 0;

	if (!*words)
		return UINT_MAX;
	for (char **word = words; *word; word++) {
		if (g_str_has_suffix(*word, ".json")) {
			g_set_error(error, INPUT_ERROR, 0,
				    "explore takes units, such as pt/; `drypmu run` replays %s",
				    *word);
			return 0;
		}
	}
	selection = selection_new(catalog, &request, error);
	for (guint i = 0; selection && i < selection->trials->len; i++)
		units |= 1U << pmu_in_name(
				       g_array_index(selection->trials, struct trial, i).vector->id)
				       ->unit;
	for (char **word = words; selection && *word; word++)
		if (!is_unit(*word))
			command_note("explore keeps only to the unit of \"%s\", not to its cases",
				     *word);
	selection_free(selection);
	return units;
}

static GPtrArray *choose_profiles(char **cpus, struct catalog *catalog, GError **error)
{
	g_autoptr(GPtrArray) profiles =
		cpus ? g_ptr_array_new() : g_ptr_array_ref(catalog->profiles);

	for (; cpus && *cpus; cpus++) {
		const struct profile *profile = catalog_profile(catalog, *cpus, error);

		if (!profile)
			return NULL;
		g_ptr_array_add(profiles, (void *)profile);
	}
	return g_steal_pointer(&profiles);
}

static void clear_target(void *data)
{
	struct target *target = data;

	g_ptr_array_unref(target->profiles);
	corpus_free(target->corpus);
}

/* False if no profile has @pmu. */
static bool add_target(GArray *targets, const struct pmu *pmu, unsigned int units,
		       const GPtrArray *profiles)
{
	struct target target = { pmu, units, g_ptr_array_new(), corpus_new() };

	for (guint i = 0; i < profiles->len; i++)
		if (profile_has_pmu(profiles->pdata[i], pmu))
			g_ptr_array_add(target.profiles, profiles->pdata[i]);
	if (!target.profiles->len) {
		clear_target(&target);
		return false;
	}
	g_array_append_val(targets, target);
	return true;
}

static void note_unused_cpus(const GArray *targets, const GPtrArray *profiles)
{
	for (guint i = 0; i < profiles->len; i++) {
		const struct profile *profile = profiles->pdata[i];
		bool is_used = false;

		for (guint j = 0; j < targets->len; j++)
			is_used |= g_ptr_array_find(
				g_array_index(targets, struct target, j).profiles, profile, NULL);
		if (!is_used)
			command_note("--cpu %s has none of the chosen units", profile->argument);
	}
}

GArray *targets_choose(const struct suite_options *options, struct catalog *catalog, GError **error)
{
	const unsigned int units = choose_units(options->words, catalog, error);
	g_autoptr(GPtrArray) profiles =
		units ? choose_profiles(options->cpus, catalog, error) : NULL;
	g_autoptr(GArray) targets = g_array_new(false, false, sizeof(struct target));

	if (!profiles)
		return NULL;
	g_array_set_clear_func(targets, clear_target);
	for_each_pmu(pmu)
		if (units >> pmu->unit & 1 && !add_target(targets, pmu, units, profiles) &&
		    *options->words)
			command_note("no CPU that --cpu names has the unit %s", pmu->id);
	if (targets->len && options->cpus)
		note_unused_cpus(targets, profiles);
	if (targets->len)
		return g_steal_pointer(&targets);
	g_set_error(error, INPUT_ERROR, 0, "no CPU that --cpu names has one of the chosen units");
	return NULL;
}
