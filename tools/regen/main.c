// SPDX-License-Identifier: GPL-2.0-only
/*
 * drypmu regen: expands rule tables and CPU profiles into vectors. It shares no code with the
 * models, so that the vectors are a second reading of the rules and not an echo of the first.
 */
#include <locale.h>
#include <string.h>

#include "tools/regen/assumed.h"
#include "tools/regen/document.h"
#include "tools/regen/error.h"
#include "tools/regen/expand.h"
#include "tools/regen/files.h"
#include "tools/regen/findings_page.h"
#include "tools/regen/rules_page.h"
#include "tools/util/json_format.h"

enum status {
	STATUS_OK,
	STATUS_OUTDATED,
	STATUS_BAD_INPUT
};

struct options {
	gboolean check_only;
	gboolean complete;
};

static const struct unit *const units[] = { &pt_unit,	&bts_unit,  &ibs_unit, &arc_unit,
					    &core_unit, &pebs_unit, &lbr_unit };

static bool parse_options(int argc, char **argv, struct options *options, GError **error)
{
	const GOptionEntry entries[] = {
		{ "check", 0, 0, G_OPTION_ARG_NONE, &options->check_only,
		  "Write nothing; name each outdated file and exit with 1", NULL },
		{ "complete", 0, 0, G_OPTION_ARG_NONE, &options->complete,
		  "Also name each rule that has no case and no reason, or a wrong \"tested_by\", "
		  "and exit with 1",
		  NULL },
		{ 0 },
	};
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);

	g_option_context_set_summary(
		context, "Rewrite ./vectors/*/generated, ./docs/rules.md and ./docs/findings.md.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, error))
		return false;
	return argc <= 1 || fail(error, "unexpected argument '%s'", argv[1]);
}

static int by_name(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
	return strcmp(left, right);
}

static bool update_unit(struct update *update, const struct unit *unit, const GPtrArray *profiles,
			GError **error)
{
	g_autofree char *folder = g_build_filename("vectors", unit->name, "generated", NULL);
	g_autoptr(GTree) texts = g_tree_new_full(by_name, NULL, g_free, g_free);

	for (const struct area *area = unit->areas; area->name; area++) {
		g_autoptr(cJSON) cases = expand_area(unit, area, profiles, error);

		if (!cases)
			return false;
		g_tree_insert(texts, g_strconcat(area->name, ".json", NULL),
			      format_vector(cases, "by drypmu regen; do not edit"));
	}
	return files_update(update, folder, texts, error);
}

static bool update_units(struct update *update, GError **error)
{
	g_autoptr(GPtrArray) profiles = NULL;

	if (!g_file_test("vectors", G_FILE_TEST_IS_DIR))
		return fail(error,
			    "there is no ./vectors here; run this at the top of a drypmu checkout");
	profiles = profiles_load("vectors/cpus", error);
	if (!profiles || !assumed_apply("vectors/assumed.json", profiles, error))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
		if (!update_unit(update, units[i], profiles, error))
			return false;
	return true;
}

static enum status report_outdated(const char *what)
{
	g_printerr("drypmu regen: %s out of date; run drypmu regen\n", what);
	return STATUS_OUTDATED;
}

static enum status check_complete(const struct rules *rules)
{
	unsigned int untested = 0, bad_tests = 0;

	for (guint i = 0; i < rules->all->len; i++) {
		const struct rule *rule = rules->all->pdata[i];

		bad_tests += rule_report_bad_tests(rule);
		if (rule_standing(rule) != RULE_OPEN)
			continue;
		g_print("%s has no case yet\n", rule->id);
		untested++;
	}
	if (untested)
		g_printerr("drypmu regen: cite each in a case, or give it \"tested_by\" or "
			   "\"not_modelled\" in vectors/rules\n");
	if (bad_tests)
		g_printerr("drypmu regen: \"tested_by\" lists files, with commas between; "
			   "in each, put the rule's id by the test that checks it\n");
	return untested || bad_tests ? STATUS_OUTDATED : STATUS_OK;
}

static enum status update_pages(const struct options *options, GError **error)
{
	g_autoptr(Rules) rules = rules_load("vectors", error);
	g_autofree char *findings = rules ? findings_page(rules, error) : NULL;
	g_autofree char *table = findings ? rules_page(rules) : NULL;
	struct update of_rules = { .check_only = options->check_only }, of_findings = of_rules;
	enum status status = STATUS_OK;

	if (!table || !files_update_one(&of_rules, "docs/rules.md", table, error) ||
	    !files_update_one(&of_findings, "docs/findings.md", findings, error))
		return STATUS_BAD_INPUT;
	if (options->complete)
		status = check_complete(rules);
	if (options->check_only && of_rules.outdated)
		status = report_outdated("the table of rules is");
	if (options->check_only && of_findings.outdated)
		status = report_outdated("the page of findings is");
	return status;
}

/* The pages name generated cases too, so they can be judged only once those are current. */
static enum status update_all(const struct options *options, GError **error)
{
	struct update of_vectors = { .check_only = options->check_only };

	if (!update_units(&of_vectors, error))
		return STATUS_BAD_INPUT;
	if (options->check_only && of_vectors.outdated)
		return report_outdated("the generated vectors are");
	return update_pages(options, error);
}

int main(int argc, char **argv)
{
	/* cJSON reports a failed allocation by dropping the item; GLib's allocator aborts. */
	cJSON_Hooks hooks = { g_malloc, g_free };
	g_autoptr(GError) error = NULL;
	struct options options = { 0 };
	enum status status;

	setlocale(LC_CTYPE, "");
	g_set_prgname("drypmu regen");
	cJSON_InitHooks(&hooks);
	if (!parse_options(argc, argv, &options, &error)) {
		g_printerr("drypmu regen: %s; see drypmu regen --help\n", error->message);
		return STATUS_BAD_INPUT;
	}
	status = update_all(&options, &error);
	if (error)
		g_printerr("drypmu regen: %s\n", error->message);
	return status;
}
