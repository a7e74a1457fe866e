// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/outsiders.h"

#include <stdlib.h>
#include <string.h>

#include "tools/kernel/repository.h"
#include "tools/kernel/source.h"
#include "tools/kernel/tarball.h"
#include "tools/util/files.h"

#define UNPACKED "unpacked"

/* A patch chooses the path, so it must not lead out of the tree or into .git. */
static GString *read_from_tree(const char *tree, const char *path)
{
	g_autofree char *file = g_build_filename(tree, path, NULL);
	g_autofree char *real = realpath(file, NULL);

	if (g_strcmp0(real, file) || path[0] == '.' || strstr(path, "/.") ||
	    !g_file_test(file, G_FILE_TEST_IS_REGULAR))
		return NULL;
	return files_read(file, NULL);
}

static char *unpack(const char *const *paths, const char *tarball, const struct work *work,
		    GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_auto(GStrv) wanted = NULL;

	g_strv_builder_add_many(builder, SOURCE_MARKS, NULL);
	g_strv_builder_addv(builder, (const char **)paths);
	wanted = g_strv_builder_end(builder);
	return tarball_unpack(work, tarball, (const char *const *)wanted, UNPACKED, error);
}

bool outsiders_fetch(GHashTable *paths, const struct kernel_build *build, const struct work *work,
		     GError **error)
{
	g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(paths, NULL);
	g_autofree char *tree = NULL;

	if (!*list)
		return true;
	tree = g_file_test(build->source, G_FILE_TEST_IS_DIR)
		       ? g_strdup(build->source)
		       : unpack(list, build->source, work, error);
	if (!tree)
		return false;

	for (const char **path = list; *path; path++) {
		g_autofree char *copy = g_build_filename(work->dir, "src", *path, NULL);
		g_autoptr(GString) contents =
			build->commit ? repository_read_file(tree, build->commit, *path, NULL)
				      : read_from_tree(tree, *path);

		if (contents &&
		    !files_write_with_parents(copy, contents->str, contents->len, 0644, error))
			return false;
	}
	return work_discard(work, UNPACKED, error);
}
