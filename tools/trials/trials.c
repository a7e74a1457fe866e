// SPDX-License-Identifier: GPL-2.0-only
#include "tools/trials/trials.h"

#include <inttypes.h>
#include <stdio.h>

#include "conformance/observe/traces.h"
#include "conformance/suite/execution.h"
#include "tools/compare/comparison.h"
#include "tools/util/colour.h"
#include "tools/util/progress.h"

struct output {
	const struct trials_request *request;
	struct report *report;
	unsigned int total;
	const struct instance *instance;
	FILE *log;
	const struct trial *logging; /* whose heading was printed last */
};

static void print_report(const struct report *report)
{
	if (!report->out->len)
		return;
	progress_clear();
	if (report->format->for_people)
		colour_print(report->out->str, stdout);
	else
		fputs(report->out->str, stdout);
	fflush(stdout);
	g_string_truncate(report->out, 0);
}

static void print_log(struct output *output, const struct trial *trial,
		      const struct message *message)
{
	static const char *const marks[] = {
		[MESSAGE_FAILURE] = "FAILURE: ",
		[MESSAGE_ERROR] = "ERROR: ",
		[MESSAGE_SKIP] = "SKIP: ",
		[MESSAGE_UNCHECKED] = "NOT CHECKED: ",
		[MESSAGE_LOG] = "",
	};
	const char *site = instance_site(output->instance, message);

	if (output->logging != trial)
		fprintf(output->log, "LOG %s [%s]\n", trial->vector->id, trial->profile->name);
	output->logging = trial;
	if (message->cpu == MESSAGE_NO_CPU)
		fprintf(output->log, "%12s", "");
	else
		fprintf(output->log, "%10" PRIu64 " %u", message->cycle, message->cpu);
	fprintf(output->log, " %s%s%s%s\n", marks[message->kind], message->text, site ? "  " : "",
		site ? site : "");
}

static void take_log(void *data, const struct trial *trial, const struct message *message)
{
	struct output *output = data;
	struct trace_saver *saver = output->request->saver;

	if (saver && g_str_has_prefix(message->check, TAG_TRACE_PREFIX))
		trace_saver_take_message(saver, trial, message);
	else if (output->log)
		print_log(output, trial, message);
}

static void take_outcome(void *data, const struct outcome *outcome)
{
	struct output *output = data;

	if (output->logging == outcome->trial)
		fputc('\n', output->log);
	if (output->request->see_outcome)
		output->request->see_outcome(output->request->data, outcome);
	if (output->request->saver)
		trace_saver_end_trial(output->request->saver, outcome->trial);
	report_add(output->report, outcome);
	print_report(output->report);
	if (!output->log)
		progress_count(output->report->results->len, output->total);
}

int trials_run(const struct trials_request *request)
{
	const struct kernel_build *build = request->build;
	const struct catalog *catalog = request->catalog;
	const GArray *trials = request->trials;
	const struct explanation_context context = suite_options_context(request->suite, catalog);
	g_autoptr(Comparison) comparison =
		comparison_for_run(catalog->findings, request->suite, build, true);
	struct output output = {
		.request = request,
		.report = report_new(request->format, &context, trials->len),
		.total = trials->len,
		.instance = comparison->instances[SIDE_PATCHED],
	};
	int status;

	output.report->shows_known = request->log;
	if (request->log)
		output.log = request->format->for_people ? stdout : stderr;
	else
		progress_begin("Running cases");
	execution_run(&(struct execution){
		.trials = &g_array_index(trials, struct trial, 0),
		.count = trials->len,
		.seed = request->suite->seed,
		.point = request->point,
		.log = request->log,
		.traces = request->saver,
		.launcher = request->launcher,
		.runner = build->runner,
		.release = build->release,
		.locator = output.instance->sites,
		.jobs = request->suite->jobs,
		.judge = &comparison->judge,
		.take_log = take_log,
		.take_outcome = take_outcome,
		.data = &output,
	});
	progress_end();
	status = report_end(output.report);
	print_report(output.report);
	report_free(output.report);
	return status;
}
