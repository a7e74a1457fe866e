// SPDX-License-Identifier: GPL-2.0-only
#include "tools/common/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "conformance/suite/report.h"
#include "tools/util/error.h"
#include "tools/util/output_file.h"
#include "tools/util/progress.h"

GStrv command_parse(GOptionContext *context, char **argv, GError **error)
{
	g_auto(GStrv) words = NULL;
	/* File names, so that they are not converted from the locale's encoding. */
	const GOptionEntry entries[] = {
		{ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL },
		{ 0 },
	};
	g_auto(GStrv) arguments = g_strdupv(argv);
	g_autoptr(GError) cause = NULL;

	g_option_context_add_main_entries(context, entries, NULL);
	if (g_option_context_parse_strv(context, &arguments, &cause))
		return words ? g_steal_pointer(&words) : g_new0(char *, 1);
	bad_input(error, "%s\n`drypmu %s --help` lists the options.", cause->message, argv[0]);
	return NULL;
}

/* The value that the word at @argv gives to the option --@name, or NULL. */
static const char *value_at(char **argv, const char *name)
{
	const char *rest = g_str_has_prefix(*argv, "--") && g_str_has_prefix(*argv + 2, name)
				   ? *argv + 2 + strlen(name)
				   : NULL;

	if ((rest && !*rest) || (g_str_equal(name, "output") && g_str_equal(*argv, "-o")))
		return argv[1];
	return rest && *rest == '=' ? rest + 1 : NULL;
}

void command_note_repeats(char **argv)
{
	static const char *const names[] = {
		"commit", "count",	"format", "kernel", "output",
		"point",  "save-trace", "seed",	  "shard",  "time",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *earlier = NULL;

		for (char **word = argv; *word && !g_str_equal(*word, "--"); word++) {
			const char *value = value_at(word, names[i]);

			if (value && earlier && !g_str_equal(earlier, value))
				command_note("--%s %s has no effect, since --%s %s follows it",
					     names[i], earlier, names[i], value);
			earlier = value ? value : earlier;
		}
	}
}

void command_note(const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	fprintf(stderr, "drypmu: note: %s\n", text);
}

/* Creates a file to check, since access() succeeds for root even where that would fail. */
bool command_prepare_folder(const char *folder, GError **error)
{
	g_autofree char *probe = g_build_filename(folder, ".drypmu-XXXXXX", NULL);

	if (g_mkdir_with_parents(folder, 0777) == 0 && g_mkdtemp(probe) && rmdir(probe) == 0)
		return true;
	return bad_input(error, "cannot write to the folder %s: %s", folder, g_strerror(errno));
}

int command_fail(const GError *error)
{
	progress_end();
	fprintf(stderr, "drypmu: %s\n", error->message);
	if (error->domain == KERNEL_ERROR)
		return error->code;
	if (error->domain == INPUT_ERROR || error->domain == OUTPUT_FILE_ERROR)
		return STATUS_BAD_INPUT;
	return STATUS_CANNOT_JUDGE;
}
