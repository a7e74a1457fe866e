// SPDX-License-Identifier: GPL-2.0-only
#include "tools/command.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "conformance/suite/report.h"
#include "tools/kernel/kernel.h"
#include "tools/progress.h"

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
	g_set_error(error, INPUT_ERROR, 0, "%s\n`drypmu %s --help` lists the options.",
		    cause->message, argv[0]);
	return NULL;
}

/* access() lets root through where no file can be made. */
bool command_prepare_folder(const char *folder, GError **error)
{
	g_autofree char *probe = g_build_filename(folder, ".drypmu-XXXXXX", NULL);

	if (g_mkdir_with_parents(folder, 0777) == 0 && g_mkdtemp(probe) && rmdir(probe) == 0)
		return true;
	g_set_error(error, INPUT_ERROR, 0, "cannot write to the folder %s: %s", folder,
		    g_strerror(errno));
	return false;
}

int command_fail(const GError *error)
{
	progress_end();
	fprintf(stderr, "drypmu: %s\n", error->message);
	if (error->domain == KERNEL_ERROR)
		return error->code;
	return error->domain == INPUT_ERROR ? STATUS_BAD_INPUT : STATUS_CANNOT_JUDGE;
}
