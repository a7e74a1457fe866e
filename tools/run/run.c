// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu run` */
#include <stdio.h>

#include "tools/common/command.h"
#include "tools/common/launcher.h"
#include "tools/common/suite_options.h"
#include "tools/run/gdb.h"
#include "tools/trials/trials.h"
#include "tools/util/error.h"
#include "tools/util/paths.h"

static const char summary[] =
	"Runs the cases whose id starts with an ID-PREFIX, such as pt/gp, those that show a known\n"
	"FINDING, and those of each vector FILE. An ID-PREFIX that fits cases of a FILE narrows\n"
	"that file. With no word, runs the whole suite.";

static const char description[] =
	"Exit status:\n"
	"    0  no new failure\n"
	"    1  a failure, or a patch that breaks the build\n"
	"    2  bad usage or input, or there is no trace to save\n"
	"  125  the tree does not build, the harness cannot judge it, or a trace\n"
	"       cannot be written\n";

struct run_options {
	struct suite_options suite;
	gboolean list;
	gboolean log;
	gboolean gdb;
	uint64_t point;
	char *trace_folder; /* or NULL */
	const struct format *format;
};

/* People add --list to a whole command line, to see what that would run. */
static bool check_list(const struct run_options *options, GError **error)
{
	const struct kernel_options *kernel = &options->suite.kernel;
	const struct {
		const char *name;
		bool is_given;
	} unused[] = {
		{ "log", options->log },
		{ "point", options->point },
		{ "sanitize", kernel->mode == KERNEL_SANITIZE },
		{ "gdb", options->gdb },
		{ "save-trace", options->trace_folder },
		{ "seed", options->suite.seed != DEFAULT_SEED },
		{ "kernel", kernel->kernel },
		{ "commit", kernel->commit },
		{ "patch", kernel->patches },
	};

	if (options->format != &format_text)
		return bad_input(error, "--list prints plain lines, and has no --format");
	for (size_t i = 0; i < G_N_ELEMENTS(unused); i++)
		if (unused[i].is_given)
			command_note("--%s has no effect, since --list runs nothing",
				     unused[i].name);
	return true;
}

static void add_base_patches(struct kernel_options *kernel, char **files)
{
	g_autoptr(GStrvBuilder) all = g_strv_builder_new();

	g_strv_builder_addv(all, (const char **)files);
	if (kernel->patches)
		g_strv_builder_addv(all, (const char **)kernel->patches);
	g_strfreev(kernel->patches);
	kernel->patches = g_strv_builder_end(all);
	kernel->base_patches = g_strv_length(files);
}

static bool parse_options(struct run_options *options, char **argv, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[ID-PREFIX|FINDING|FILE]...");
	g_autofree char *format = NULL, *point = NULL;
	g_auto(GStrv) base_patches = NULL;
	gboolean sanitize = false;
	const GOptionEntry entries[] = {
		{ "format", 0, 0, G_OPTION_ARG_STRING, &format,
		  "Report as text (default), tap, ktap, junit or json", "FORMAT" },
		{ "list", 0, 0, G_OPTION_ARG_NONE, &options->list,
		  "Print the selected cases instead of running them", NULL },
		{ "log", 0, 0, G_OPTION_ARG_NONE, &options->log,
		  "Print every system call, register access and interrupt", NULL },
		{ "point", 0, 0, G_OPTION_ARG_STRING, &point,
		  "Try only this point of a case's sweeps, as a failure names it", "N" },
		{ "sanitize", 0, 0, G_OPTION_ARG_NONE, &sanitize,
		  "Build the kernel's code with ASan, UBSan and lockdep", NULL },
		{ "gdb", 0, 0, G_OPTION_ARG_NONE, &options->gdb,
		  "Run one case under gdb, and stop where it fails", NULL },
		{ "base-patch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &base_patches,
		  "As --patch, but first, and as part of the base", "FILE" },
		{ "save-trace", 0, 0, G_OPTION_ARG_FILENAME, &options->trace_folder,
		  "Save PT and BTS traces and their code, for a decoder", "DIR" },
		{ 0 },
	};

	g_option_context_set_summary(context, summary);
	g_option_context_set_description(context, description);
	g_option_context_add_main_entries(context, entries, NULL);
	options->suite.takes_shard = true;
	if (!suite_options_parse(&options->suite, context, argv, error))
		return false;
	if (point && !suite_options_number("--point", point, 1, UINT32_MAX, &options->point, error))
		return false;
	if (base_patches)
		add_base_patches(&options->suite.kernel, base_patches);
	if (sanitize)
		options->suite.kernel.mode = KERNEL_SANITIZE;
	else if (options->gdb)
		options->suite.kernel.mode = KERNEL_DEBUG;
	options->format = format ? format_named(format, error) : &format_text;
	return options->format && (!options->list || check_list(options, error));
}

static int run_trials(const struct run_options *options, const struct catalog *catalog,
		      const GArray *trials, const struct kernel_build *build)
{
	const struct runner_launcher launcher = launcher_for(build);
	struct trials_request request = {
		.suite = &options->suite,
		.catalog = catalog,
		.trials = trials,
		.build = build,
		.launcher = &launcher.launcher,
		.format = options->format,
		.point = options->point,
		.log = options->log,
	};
	g_autoptr(GError) error = NULL;
	int status, trouble;

	if (options->trace_folder)
		request.saver = trace_saver_new(options->trace_folder, options->suite.seed);
	status = options->gdb ? gdb_run(request) : trials_run(&request);
	if (!request.saver || trace_saver_end(request.saver, &error))
		return status;
	trouble = command_fail(error);
	return status == STATUS_GOOD ? trouble : status;
}

static int list_trials(const GArray *trials)
{
	for (guint i = 0; i < trials->len; i++) {
		const struct trial *trial = &g_array_index(trials, struct trial, i);

		printf("%s [%s]\n", trial->vector->id, trial->profile->name);
	}
	return STATUS_GOOD;
}

/* A kernel or patch that is named is built even for register cases, to report a bad one. */
static bool wants_kernel(const struct run_options *options, const struct selection *selection)
{
	return options->suite.kernel.kernel || options->suite.kernel.patches ||
	       options->suite.kernel.commit || selection_needs_kernel(selection);
}

static int build_and_run(const struct run_options *options, const struct catalog *catalog,
			 const struct selection *selection)
{
	g_autofree char *runner = paths_private_file("drypmu-runner");
	g_autoptr(KernelBuild) build = NULL;
	g_autoptr(GError) error = NULL;

	/* Before the kernel is built, which takes long. */
	if ((options->gdb && !gdb_can_take(selection->trials, &error)) ||
	    (options->trace_folder && !command_prepare_folder(options->trace_folder, &error)))
		return command_fail(error);
	if (wants_kernel(options, selection))
		build = kernel_build(&options->suite.kernel, &error);
	else if (options->suite.kernel.mode == KERNEL_SANITIZE)
		command_note("--sanitize has no effect, since no selected case uses the kernel");
	if (error)
		return command_fail(error);
	return run_trials(options, catalog, selection->trials,
			  build ?: &(struct kernel_build){ .runner = runner });
}

static int run(const struct run_options *options)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Catalog) catalog = catalog_load(paths_data_dir(), &error);
	struct selection *selection = catalog ? suite_options_select(&options->suite, catalog,
								     options->suite.words, &error)
					      : NULL;
	int status;

	if (!selection)
		return command_fail(error);
	status = options->list ? list_trials(selection->trials)
			       : build_and_run(options, catalog, selection);
	selection_free(selection);
	return status;
}

int command_run(char **argv)
{
	struct run_options options = { 0 };
	g_autoptr(GError) error = NULL;
	const int status =
		parse_options(&options, argv, &error) ? run(&options) : command_fail(error);

	suite_options_clear(&options.suite);
	g_free(options.trace_folder);
	return status;
}
