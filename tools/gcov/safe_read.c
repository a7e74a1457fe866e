// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/safe_read.h"

#include <stdlib.h>
#include <string.h>

static char *resolve_within(const char *folder, const char *path)
{
	g_autofree char *top = realpath(folder, NULL);
	g_autofree char *joined = g_build_filename(folder, path, NULL);
	g_autofree char *file = realpath(joined, NULL);

	if (!top || !file || !g_str_has_prefix(file, top) || file[strlen(top)] != '/' ||
	    !g_file_test(file, G_FILE_TEST_IS_REGULAR))
		return NULL;
	return g_steal_pointer(&file);
}

static char *read_sized(const char *folder, const char *path, gsize *size)
{
	g_autofree char *file = resolve_within(folder, path);
	char *contents = NULL;

	if (file)
		g_file_get_contents(file, &contents, size, NULL);
	return contents;
}

GBytes *read_file_within(const char *folder, const char *path)
{
	gsize size;
	char *contents = read_sized(folder, path, &size);

	return contents ? g_bytes_new_take(contents, size) : NULL;
}

char *read_text_within(const char *folder, const char *path)
{
	return read_sized(folder, path, NULL);
}

char *read_source(const struct kernel_build *build, const char *path)
{
	g_autofree char *in_src = g_build_filename("src", path, NULL);

	return read_text_within(build->work_dir, in_src);
}

bool is_source(const struct kernel_build *build, const char *path)
{
	g_autofree char *in_src = g_build_filename("src", path, NULL);
	g_autofree char *file = resolve_within(build->work_dir, in_src);

	return file;
}
