// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/text.h"

#define DEBIAN_SOURCE_DIR "/usr/src"
#define ADVICE "give --kernel the top folder of a Linux source tree, or a tarball of one"

char *source_newest_tarball(const char *directory)
{
	g_autoptr(GPtrArray) names = files_names_in(directory);
	const char *newest = NULL;

	for (unsigned int i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];

		if (g_pattern_match_simple("linux-source-*.tar.xz", name) &&
		    (!newest || strverscmp(name, newest) > 0))
			newest = name;
	}
	return newest ? g_build_filename(directory, newest, NULL) : NULL;
}

static char *makefile_value(const char *makefile, const char *name)
{
	g_autofree char *pattern = g_strdup_printf("^%s[ \t]*:?=[ \t]*([!-~]*)", name);

	return text_find(makefile, pattern);
}

char *source_release(const char *tree)
{
	g_autofree char *path = g_build_filename(tree, "Makefile", NULL);
	g_autofree char *core = g_build_filename(tree, "kernel/events/core.c", NULL);
	g_autofree char *makefile = NULL;
	g_autofree char *version = NULL;
	g_autofree char *patchlevel = NULL;
	g_autofree char *sublevel = NULL;
	g_autofree char *extra = NULL;

	/* A linux-headers package has the same Makefile, and no sources. */
	if (!g_file_test(core, G_FILE_TEST_EXISTS) ||
	    !g_file_get_contents(path, &makefile, NULL, NULL))
		return NULL;

	version = makefile_value(makefile, "VERSION");
	patchlevel = makefile_value(makefile, "PATCHLEVEL");
	sublevel = makefile_value(makefile, "SUBLEVEL");
	extra = makefile_value(makefile, "EXTRAVERSION");
	if (!version || !patchlevel || !sublevel)
		return NULL;
	return g_strdup_printf("%s.%s.%s%s", version, patchlevel, sublevel, extra ? extra : "");
}

bool source_is_tree(const char *folder)
{
	g_autofree char *release = source_release(folder);

	return release != NULL;
}

static char *resolve(const char *path, const char *origin, GError **error)
{
	g_autofree char *real = realpath(path, NULL);

	if (!real || access(real, R_OK))
		bad_input(error, "cannot read the kernel %s%s: %s; " ADVICE, path, origin,
			  g_strerror(errno));
	else if (!g_file_test(real, G_FILE_TEST_IS_REGULAR) && !source_is_tree(real))
		bad_input(error,
			  "%s%s is not a kernel tree: it lacks Linux's Makefile or "
			  "kernel/events/core.c; " ADVICE,
			  path, origin);
	else
		return g_steal_pointer(&real);
	return NULL;
}

char *source_choose(const char *option, GError **error)
{
	const char *variable = g_getenv("DRYPMU_KERNEL");
	g_autofree char *installed = NULL;

	if (option)
		return resolve(option, "", error);
	if (variable && *variable)
		return resolve(variable, " (from DRYPMU_KERNEL)", error);

	installed = source_newest_tarball(DEBIAN_SOURCE_DIR);
	if (installed)
		return resolve(installed, "", error);
	bad_input(error, "no kernel source is installed in " DEBIAN_SOURCE_DIR
			 "; install Debian's linux-source-6.12, or " ADVICE);
	return NULL;
}
