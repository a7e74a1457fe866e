// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu coverage` */
#include <stdio.h>

#include "tools/common/command.h"
#include "tools/coverage/lcov.h"
#include "tools/coverage/query.h"
#include "tools/coverage/table.h"
#include "tools/gcov/gcov.h"
#include "tools/trials/trials.h"
#include "tools/util/paths.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

static const char summary[] =
	"Runs cases as `drypmu run` does, and measures which lines, functions and branches of\n"
	"the kernel they reach. The exit status is that of `drypmu run`.";

struct coverage {
	struct suite_options suite;
	char *folder;
	gboolean missed;
	GArray *queries;

	struct catalog *catalog;
	struct selection *selection;
	struct kernel_build *build;

	bool judged;
	int status;
	struct tally tally;
	unsigned int cut_short;
};

static bool parse_options(struct coverage *coverage, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[ID-PREFIX|FILE]...");
	g_auto(GStrv) lines = NULL;
	const GOptionEntry entries[] = {
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &coverage->folder,
		  "Write coverage.info and index.html to this folder", "DIR" },
		{ "missed", 0, 0, G_OPTION_ARG_NONE, &coverage->missed,
		  "List what is left over in each function of the drivers and the core", NULL },
		{ "line", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &lines,
		  "List the cases that reach this line; may be repeated", "FILE:LINE" },
		{ 0 },
	};

	g_option_context_set_summary(context, summary);
	g_option_context_add_main_entries(context, entries, NULL);
	coverage->suite.takes_shard = true;
	if (!suite_options_parse(&coverage->suite, context, argv, error))
		return false;
	coverage->suite.kernel.mode = KERNEL_COVERAGE;
	coverage->queries = queries_parse(lines, error);
	return coverage->queries;
}

/* Every mistake in the command line is reported before the kernel is built. */
static bool prepare(struct coverage *coverage, GError **error)
{
	g_autofree char *gcov = NULL;

	coverage->catalog = catalog_load(paths_data_dir(), error);
	if (!coverage->catalog)
		return false;
	coverage->selection = suite_options_select(&coverage->suite, coverage->catalog,
						   coverage->suite.words, error);
	if (!coverage->selection)
		return false;
	gcov = gcov_program(error);
	if (!gcov || (coverage->folder && !lcov_prepare(coverage->folder, error)))
		return false;
	coverage->build = kernel_build(&coverage->suite.kernel, error);
	return coverage->build;
}

static void see_outcome(void *data, const struct outcome *outcome)
{
	static const char *const abrupt[] = { "crash", "hang", "storm", NULL };
	struct coverage *coverage = data;
	bool cut_short = false;

	coverage->tally.of[outcome_verdict(outcome)]++;
	for (guint i = 0; i < outcome->failures->len; i++) {
		const struct failure *failure = outcome->failures->pdata[i];

		cut_short |= g_strv_contains(abrupt, failure->message.check);
	}
	coverage->cut_short += cut_short;
}

static void print_nothing(G_GNUC_UNUSED const struct report *report)
{
}

/* Only the first run is reported: a second one does the same. */
static void run_counted(struct coverage *coverage, const struct counters *counters)
{
	const struct runner_launcher launcher = counters_launcher(counters);
	const struct format silent = { .end = print_nothing };

	coverage->status = trials_run(&(struct trials_request){
		.suite = &coverage->suite,
		.catalog = coverage->catalog,
		.trials = coverage->selection->trials,
		.build = coverage->build,
		.launcher = &launcher.launcher,
		.format = coverage->judged ? &silent : &format_failures,
		.see_outcome = coverage->judged ? NULL : see_outcome,
		.data = coverage,
	});
	coverage->judged = true;
}

static void print_doubts(const struct coverage *coverage, const struct counts *counts)
{
	if (coverage->cut_short)
		printf("%u case%s crashed or hung. Next to where that happened, a count may be off by "
		       "one.\n\n",
		       coverage->cut_short, plural(coverage->cut_short));
	if (counts->unbalanced)
		puts("gcov made some counts negative, as a case ended inside a function. "
		     "They show as 0.\n");
}

static bool measure(struct coverage *coverage, GError **error)
{
	g_autoptr(Counters) counters = counters_new(coverage->build, false, error);
	g_autoptr(Counts) counts = NULL;
	bool written;

	if (!counters)
		return false;
	run_counted(coverage, counters);
	counts = counters_read(counters, counters->objects, NULL, error);
	if (!counts)
		return false;
	if (coverage->missed)
		table_print_missed(counts, coverage->build);
	table_print(counts);
	print_doubts(coverage, counts);
	if (!coverage->folder)
		return true;

	fflush(stdout);
	progress_begin("Writing the report");
	written = lcov_write(counts, coverage->build, coverage->folder, error);
	progress_end();
	if (written) {
		g_autofree char *page = g_build_filename(coverage->folder, "index.html", NULL);

		printf("The report is %s\n\n", page);
	}
	return written;
}

static bool answer_queries(struct coverage *coverage, GError **error)
{
	g_autoptr(Counters) counters = counters_new(coverage->build, true, error);
	g_autoptr(Counts) counts =
		counters ? queries_resolve(coverage->queries, counters, error) : NULL;

	if (!counts)
		return false;
	run_counted(coverage, counters);
	return queries_answer(coverage->queries, counts, counters, coverage->selection->trials,
			      error);
}

static bool cover(struct coverage *coverage, GError **error)
{
	const unsigned int *count = coverage->tally.of;
	const bool asked = coverage->queries->len;

	if (asked && !answer_queries(coverage, error))
		return false;
	if ((!asked || coverage->folder || coverage->missed) && !measure(coverage, error))
		return false;
	printf("%u known, %u error%s\n", count[VERDICT_KNOWN], count[VERDICT_ERROR],
	       plural(count[VERDICT_ERROR]));
	printf("%u passed, %u failed, %u skipped\n", count[VERDICT_PASS], count[VERDICT_FAIL],
	       count[VERDICT_SKIP]);
	return true;
}

int command_coverage(char **argv)
{
	struct coverage coverage = { 0 };
	g_autoptr(GError) error = NULL;

	if (!parse_options(&coverage, argv, &error) || !prepare(&coverage, &error) ||
	    !cover(&coverage, &error)) {
		const int status = command_fail(error);

		/* A failure outranks an error. */
		if (coverage.status != STATUS_FAILURE)
			coverage.status = status;
	}
	kernel_build_free(coverage.build);
	selection_free(coverage.selection);
	catalog_free(coverage.catalog);
	if (coverage.queries)
		g_array_unref(coverage.queries);
	g_free(coverage.folder);
	suite_options_clear(&coverage.suite);
	return coverage.status;
}
