// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/programs.h"

#include <string.h>

#include "tools/process/sandbox.h"

/* Other programs have the name of their package. */
static const struct {
	const char *program;
	const char *package;
} packages[] = {
	{ "ld", "binutils" },	   { "readelf", "binutils" },
	{ "objcopy", "binutils" }, { "objdump", "binutils" },
	{ "cc", "gcc" },	   { "cp", "coreutils" },
	{ "xz", "xz-utils" },	   { SANDBOX_PROGRAM, "bubblewrap" },
};

static const char *package_of(const char *program)
{
	for (size_t i = 0; i < G_N_ELEMENTS(packages); i++)
		if (g_str_equal(program, packages[i].program))
			return packages[i].package;
	return program;
}

char *programs_find(const char *program, GError **error)
{
	g_autofree char *path = g_find_program_in_path(program);

	if (path)
		return g_canonicalize_filename(path, NULL);
	if (strchr(program, '/'))
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
			    "%s is missing or not executable", program);
	else
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
			    "%s is not installed; on Debian it is in the package %s", program,
			    package_of(program));
	return NULL;
}
