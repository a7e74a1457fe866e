// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/sysfs.h"

#include <string.h>

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
	return strcmp(a, b);
}

static void add_file(void *files, const char *path, const char *text)
{
	g_tree_insert(files, g_strdup(path),
		      g_utf8_make_valid(text, strlen(text) - g_str_has_suffix(text, "\n")));
}

GTree *sysfs_read(const struct linux_interface *kernel, const char *prefix)
{
	GTree *files = g_tree_new_full(compare_paths, NULL, g_free, g_free);

	kernel->read_sysfs(prefix, add_file, files);
	return files;
}
