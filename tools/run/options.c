// SPDX-License-Identifier: GPL-2.0-only
#include "tools/run/options.h"

#include "tools/common/command.h"
#include "tools/util/error.h"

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

bool run_options_parse(struct run_options *options, char **argv, GError **error)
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

void run_options_clear(struct run_options *options)
{
	suite_options_clear(&options->suite);
	g_free(options->trace_folder);
}
