// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/fields.h"

#define ALL_UNITS ((1U << UNIT_COUNT) - 1)

/* Those of the cases that `drypmu run` would choose, so a prefix means the same to both. */
static unsigned int choose_units(char **words, struct catalog *catalog, GError **error)
{
	const struct selection_request request = { .words = (const char *const *)words };
	struct selection *selection;
	unsigned int units = 0;

	if (!*words)
		return ALL_UNITS;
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
		for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
			if (g_str_has_prefix(
				    g_array_index(selection->trials, struct trial, i).vector->id,
				    vector_units[unit]))
				units |= 1U << unit;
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

static void clear_field(void *data)
{
	struct field *field = data;

	g_ptr_array_unref(field->profiles);
	corpus_free(field->corpus);
}

static void add_field(GArray *fields, enum unit unit, unsigned int units, const GPtrArray *profiles)
{
	struct field field = { unit, units, g_ptr_array_new(), corpus_new() };

	for (guint i = 0; i < profiles->len; i++)
		if (profile_has_unit(profiles->pdata[i], unit))
			g_ptr_array_add(field.profiles, profiles->pdata[i]);
	if (field.profiles->len)
		g_array_append_val(fields, field);
	else
		clear_field(&field);
}

GArray *fields_choose(const struct suite_options *options, struct catalog *catalog, GError **error)
{
	const unsigned int units = choose_units(options->words, catalog, error);
	g_autoptr(GPtrArray) profiles =
		units ? choose_profiles(options->cpus, catalog, error) : NULL;
	g_autoptr(GArray) fields = g_array_new(false, false, sizeof(struct field));

	if (!profiles)
		return NULL;
	g_array_set_clear_func(fields, clear_field);
	for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
		if (units >> unit & 1)
			add_field(fields, unit, units, profiles);
	if (fields->len)
		return g_steal_pointer(&fields);
	g_set_error(error, INPUT_ERROR, 0, "no CPU that --cpu names has one of the chosen units");
	return NULL;
}
