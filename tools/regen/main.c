// SPDX-License-Identifier: GPL-2.0-only
/*
 * drypmu regen: expands rule tables and CPU profiles into vectors. It shares no code with the
 * models, so that the vectors are a second reading of the rules and not an echo of the first.
 */
#include <locale.h>
#include <string.h>

#include "tools/regen/error.h"
#include "tools/regen/expand.h"
#include "tools/regen/files.h"
#include "tools/regen/format.h"
#include "tools/regen/pt/pt.h"

enum status {
	STATUS_OK,
	STATUS_OUTDATED,
	STATUS_BAD_INPUT
};

static const struct unit *const units[] = { &pt_unit };

static bool parse_options(int argc, char **argv, gboolean *check_only, GError **error)
{
	const GOptionEntry entries[] = {
		{ "check", 0, 0, G_OPTION_ARG_NONE, check_only,
		  "Write nothing; name each outdated file and exit with 1", NULL },
		{ 0 },
	};
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);

	g_option_context_set_summary(
		context, "Rewrite ./vectors/*/generated from the rule tables and ./vectors/cpus.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, error))
		return false;
	return argc <= 1 || fail(error, "unexpected argument '%s'", argv[1]);
}

static int by_name(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
	return strcmp(left, right);
}

/* Returns the number of outdated files, or -1. */
static int update_unit(const struct unit *unit, const GPtrArray *profiles, bool check_only,
		       GError **error)
{
	g_autofree char *folder = g_build_filename("vectors", unit->name, "generated", NULL);
	g_autoptr(GTree) texts = g_tree_new_full(by_name, NULL, g_free, g_free);

	for (const struct area *area = unit->areas; area->name; area++) {
		cJSON *cases = expand_area(unit, area, profiles, error);

		if (!cases)
			return -1;
		g_tree_insert(texts, g_strconcat(area->name, ".json", NULL), format_vector(cases));
		cJSON_Delete(cases);
	}
	return files_update(folder, texts, check_only, error);
}

static int update_units(bool check_only, GError **error)
{
	g_autoptr(GPtrArray) profiles = NULL;
	int outdated = 0;

	if (!g_file_test("vectors", G_FILE_TEST_IS_DIR)) {
		fail(error, "there is no ./vectors here; run this at the top of a drypmu checkout");
		return -1;
	}
	profiles = profiles_load("vectors/cpus", error);
	if (!profiles)
		return -1;
	for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
		const int count = update_unit(units[i], profiles, check_only, error);

		if (count < 0)
			return -1;
		outdated += count;
	}
	return outdated;
}

int main(int argc, char **argv)
{
	/* cJSON reports a failed allocation by dropping the item; GLib's allocator aborts. */
	cJSON_Hooks hooks = { g_malloc, g_free };
	g_autoptr(GError) error = NULL;
	gboolean check_only = FALSE;
	int outdated;

	setlocale(LC_CTYPE, "");
	g_set_prgname("drypmu regen");
	cJSON_InitHooks(&hooks);
	if (!parse_options(argc, argv, &check_only, &error)) {
		g_printerr("drypmu regen: %s; see drypmu regen --help\n", error->message);
		return STATUS_BAD_INPUT;
	}
	outdated = update_units(check_only, &error);
	if (error) {
		g_printerr("drypmu regen: %s\n", error->message);
		return STATUS_BAD_INPUT;
	}
	if (check_only && outdated > 0) {
		g_printerr(
			"drypmu regen: the generated vectors are out of date; run drypmu regen\n");
		return STATUS_OUTDATED;
	}
	return STATUS_OK;
}
