// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu run` */
#include <inttypes.h>
#include <stdio.h>

#include "conformance/suite/execution.h"
#include "tools/command.h"
#include "tools/launcher.h"
#include "tools/paths.h"
#include "tools/progress.h"
#include "tools/run/options.h"
#include "tools/run/site.h"

struct output {
	struct report *report;
	unsigned int total;
	struct sites *sites;
	FILE *log;
	const struct trial *logging; /* whose heading was printed last */
};

static void print_report(const struct report *report)
{
	if (!report->out->len)
		return;
	progress_clear();
	fputs(report->out->str, stdout);
	fflush(stdout);
	g_string_truncate(report->out, 0);
}

static void take_log(void *data, const struct trial *trial, const struct remark *remark)
{
	struct output *output = data;
	const char *site = sites_find(output->sites, remark);

	if (output->logging != trial)
		fprintf(output->log, "LOG %s [%s]\n", trial->vector->id, trial->profile->name);
	output->logging = trial;
	fprintf(output->log, "%10" PRIu64 " %u %s%s%s\n", remark->cycle, remark->cpu, remark->text,
		site ? "  " : "", site ? site : "");
}

static void take_outcome(void *data, const struct outcome *outcome)
{
	struct output *output = data;

	if (output->logging == outcome->trial)
		fputc('\n', output->log);
	report_add(output->report, outcome);
	print_report(output->report);
	if (!output->log)
		progress_count(output->report->results->len, output->total);
}

static int run_trials(const struct run_options *options, const struct catalog *catalog,
		      const GArray *trials, const struct kernel_build *build)
{
	const struct message_context context = suite_options_context(&options->suite, catalog);
	struct output output = {
		.report = report_new(options->format, &context, trials->len),
		.total = trials->len,
		.sites = sites_new(build->runner),
	};
	const struct judge judge = {
		.findings = catalog->findings,
		.release = build->release,
		.find_site = sites_find,
		.sites = output.sites,
	};
	const struct runner_launcher launcher = launcher_for(build);
	int status;

	if (options->log)
		output.log = options->format == &format_text ? stdout : stderr;
	else
		progress_begin("Running cases");
	execution_run(&(struct execution){
		.trials = &g_array_index(trials, struct trial, 0),
		.count = trials->len,
		.seed = options->suite.seed,
		.log = options->log,
		.launcher = &launcher.launcher,
		.runner = build->runner,
		.base_runner = build->base_runner,
		.jobs = options->suite.jobs,
		.judge = &judge,
		.take_log = options->log ? take_log : NULL,
		.take_outcome = take_outcome,
		.data = &output,
	});
	progress_end();
	status = report_end(output.report);
	print_report(output.report);
	report_free(output.report);
	sites_free(output.sites);
	return status;
}

static int run_on_models(const struct run_options *options, const struct catalog *catalog,
			 const GArray *trials)
{
	g_autofree char *runner = paths_private_file("drypmu-runner");

	return run_trials(options, catalog, trials, &(struct kernel_build){ .runner = runner });
}

static int run_on_kernel(const struct run_options *options, const struct catalog *catalog,
			 const GArray *trials)
{
	g_autoptr(GError) error = NULL;
	struct kernel_build *build = kernel_build(&options->suite.kernel, &error);
	int status;

	if (!build)
		return command_fail(error);
	status = run_trials(options, catalog, trials, build);
	kernel_build_free(build);
	return status;
}

static int list_trials(const GArray *trials)
{
	for (guint i = 0; i < trials->len; i++) {
		const struct trial *trial = &g_array_index(trials, struct trial, i);

		printf("%s [%s]\n", trial->vector->id, trial->profile->name);
	}
	return STATUS_GOOD;
}

/* A kernel or patch that was named is built even for register cases, so that a bad one is told. */
static bool wants_kernel(const struct run_options *options, const struct selection *selection)
{
	return options->suite.kernel.kernel || options->suite.kernel.patches ||
	       selection_needs_kernel(selection);
}

static int run(const struct run_options *options)
{
	g_autoptr(GError) error = NULL;
	struct catalog *catalog = catalog_load(paths_data_dir(), &error);
	struct selection *selection = catalog ? suite_options_select(&options->suite, catalog,
								     options->suite.words, &error)
					      : NULL;
	int status;

	if (!selection)
		status = command_fail(error);
	else if (options->list)
		status = list_trials(selection->trials);
	else if (wants_kernel(options, selection))
		status = run_on_kernel(options, catalog, selection->trials);
	else
		status = run_on_models(options, catalog, selection->trials);
	selection_free(selection);
	catalog_free(catalog);
	return status;
}

int command_run(char **argv)
{
	struct run_options options = { 0 };
	g_autoptr(GError) error = NULL;
	const int status =
		run_options_parse(&options, argv, &error) ? run(&options) : command_fail(error);

	suite_options_clear(&options.suite);
	return status;
}
