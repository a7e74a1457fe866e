// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu explore` */
#include "tools/common/command.h"
#include "tools/explore/search.h"
#include "tools/explore/targets.h"
#include "tools/util/paths.h"

#define DEFAULT_SECONDS 60

static const char summary[] =
	"Makes up cases from system calls, workloads, platform events and disturbances, and lets\n"
	"the monitors judge them. Each new cause of failure is shrunk to a vector in DIR.\n"
	"An ID-PREFIX, such as pt/, narrows it to a unit. Ctrl-C ends it, and loses nothing.";

static const char description[] =
	"Exit status:\n"
	"    0  no new failure\n"
	"    1  a failure, or a patch that breaks the build\n"
	"    2  bad usage or input\n"
	"  125  the tree does not build, or the harness could not judge a case\n";

struct explore_options {
	struct suite_options suite;
	char *folder;
	guint64 count, seconds;
};

static bool read_limit(const char *option, const char *text, guint64 *limit, GError **error)
{
	return !text || suite_options_number(option, text, 1, G_MAXINT, limit, error);
}

static bool parse_options(struct explore_options *options, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[ID-PREFIX]... -o DIR");
	g_autofree char *count = NULL, *seconds = NULL;
	gboolean sanitize = false;
	const GOptionEntry entries[] = {
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->folder,
		  "Write the vectors into DIR", "DIR" },
		{ "time", 0, 0, G_OPTION_ARG_STRING, &seconds,
		  "Stop after this long (default: 60, or no limit with --count)", "SECONDS" },
		{ "count", 0, 0, G_OPTION_ARG_STRING, &count,
		  "Stop after N cases, which the seed alone decides", "N" },
		{ "sanitize", 0, 0, G_OPTION_ARG_NONE, &sanitize,
		  "Build the kernel's code with the sanitizers", NULL },
		{ 0 },
	};

	g_option_context_set_summary(context, summary);
	g_option_context_set_description(context, description);
	g_option_context_add_main_entries(context, entries, NULL);
	options->suite.makes_own_cases = true;
	if (!suite_options_parse(&options->suite, context, argv, error))
		return false;
	if (sanitize)
		options->suite.kernel.mode = KERNEL_SANITIZE;
	if (!options->folder || !*options->folder) {
		g_set_error(error, INPUT_ERROR, 0,
			    "explore needs a folder for its vectors: -o DIR");
		return false;
	}
	options->seconds = count ? 0 : DEFAULT_SECONDS;
	return read_limit("--count", count, &options->count, error) &&
	       read_limit("--time", seconds, &options->seconds, error);
}

static int explore_build(const struct explore_options *options, struct catalog *catalog,
			 const GArray *targets, const struct kernel_build *build)
{
	g_autoptr(Comparison) kernels =
		comparison_for_run(catalog->findings, &options->suite, build, false);
	const struct search search = {
		.catalog = catalog,
		.context = suite_options_context(&options->suite, catalog),
		.targets = targets,
		.kernels = kernels,
		.seed = options->suite.seed,
		.results = results_new(),
		.folder = options->folder,
		.count = options->count,
		.seconds = options->seconds,
	};
	g_autoptr(GError) error = NULL;
	const bool finished = search_run(&search, &error);
	int status = results_print(search.results);

	if (!finished) {
		const int trouble = command_fail(error);

		status = status == STATUS_FAILURE ? status : trouble;
	}
	results_free(search.results);
	return status;
}

static int explore(const struct explore_options *options, struct catalog *catalog)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GArray) targets = targets_choose(&options->suite, catalog, &error);
	struct kernel_build *build = targets && command_prepare_folder(options->folder, &error)
					     ? kernel_build(&options->suite.kernel, &error)
					     : NULL;
	int status;

	if (!build)
		return command_fail(error);
	status = explore_build(options, catalog, targets, build);
	kernel_build_free(build);
	return status;
}

int command_explore(char **argv)
{
	struct explore_options options = { 0 };
	g_autoptr(GError) error = NULL;
	struct catalog *catalog = parse_options(&options, argv, &error)
					  ? catalog_load(paths_data_dir(), &error)
					  : NULL;
	const int status = catalog ? explore(&options, catalog) : command_fail(error);

	catalog_free(catalog);
	suite_options_clear(&options.suite);
	g_free(options.folder);
	return status;
}
