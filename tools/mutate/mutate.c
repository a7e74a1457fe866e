// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu mutate` */
#include "tools/common/command.h"
#include "tools/gcov/gcov.h"
#include "tools/mutate/mutants.h"
#include "tools/mutate/put_back.h"
#include "tools/mutate/target.h"
#include "tools/util/error.h"
#include "tools/util/paths.h"

static const char summary[] =
	"Measures the suite: makes small changes to the kernel, one at a time, and lists those\n"
	"that no case notices. With --patch, it changes only the lines that the patches add.\n"
	"A SOURCE is pt, bts, ibs, arc, or the end of a path such as ring_buffer.c, and may end\n"
	"in :LINE or :FIRST-LAST. With --bugs it has no lines, but may be the id of a bug, or a\n"
	".json file of bugs.";

static const char description[] =
	"Exit status:\n"
	"    0  each bug was caught as its entry says; or the mutants were judged, however\n"
	"       many survived\n"
	"    1  a bug was not, or a patch breaks the build\n"
	"    2  bad usage or input, or there is nothing to mutate\n"
	"  125  the tree does not build, or the harness cannot judge\n";

struct mutate_options {
	struct suite_options suite;
	gboolean bugs;
	guint64 count; /* 0 unless it is given */
	GStrv only;
};

static bool read_count(struct mutate_options *options, const char *text, GError **error)
{
	if (!text)
		return true;
	if (!options->bugs)
		return suite_options_number("--count", text, 1, G_MAXINT, &options->count, error);
	return bad_input(error, "give either --bugs or --count, not both");
}

static bool parse_options(struct mutate_options *options, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[SOURCE]...");
	g_autofree char *count = NULL;
	const GOptionEntry entries[] = {
		{ "bugs", 0, 0, G_OPTION_ARG_NONE, &options->bugs,
		  "Put back bugs that Linux once had, and say what catches each", NULL },
		{ "count", 0, 0, G_OPTION_ARG_STRING, &count,
		  "Try N mutants of each file (default: 50; with --patch or lines, all)", "N" },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->only,
		  "Run these cases, not the whole suite; may be repeated", "ID-PREFIX|FILE" },
		{ 0 },
	};

	g_option_context_set_summary(context, summary);
	g_option_context_set_description(context, description);
	g_option_context_add_main_entries(context, entries, NULL);
	return suite_options_parse(&options->suite, context, argv, error) &&
	       read_count(options, count, error);
}

static int run_bugs(struct suite_options *suite, struct catalog *catalog, const struct plan *plan)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(MutateContext) context = NULL;
	struct bugs bugs;
	int status;

	if (!bugs_choose(&bugs, catalog, suite->words, &error))
		return command_fail(error);
	/* An edit is code, as a patch is. */
	suite->kernel.untrusted = bugs.from_users;
	context = mutate_context_new(suite, plan, &error);
	status = context ? put_back(context, bugs.list) : command_fail(error);
	g_array_unref(bugs.list);
	return status;
}

static int run_mutants(const struct mutate_options *options, const struct plan *plan)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GArray) sources = sources_parse(options->suite.words, &error);
	g_autofree char *gcov = sources ? gcov_program(&error) : NULL;
	g_autoptr(MutateContext) context =
		gcov ? mutate_context_new(&options->suite, plan, &error) : NULL;

	return context ? try_mutants(context, sources, options->count) : command_fail(error);
}

static int mutate(struct mutate_options *options)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Catalog) catalog = catalog_load(paths_data_dir(), &error);
	g_autoptr(Plan) plan =
		catalog ? plan_new(&options->suite, catalog, options->only, &error) : NULL;

	if (!plan)
		return command_fail(error);
	return options->bugs ? run_bugs(&options->suite, catalog, plan)
			     : run_mutants(options, plan);
}

int command_mutate(char **argv)
{
	struct mutate_options options = { 0 };
	g_autoptr(GError) error = NULL;
	const int status =
		parse_options(&options, argv, &error) ? mutate(&options) : command_fail(error);

	suite_options_clear(&options.suite);
	g_strfreev(options.only);
	return status;
}
