// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "tools/regen/error.h"
#include "tools/util/output_file.h"
#include "tools/util/text.h"

/* Links to folders are not followed, because they could form a loop. */
static bool is_folder(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

/* With @deep it adds paths, else names. */
static bool add_json_files(GPtrArray *found, const char *folder, bool deep, GError **error)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
	const char *name;

	while (dir && (name = g_dir_read_name(dir))) {
		g_autofree char *path = g_build_filename(folder, name, NULL);

		if (name[0] == '.')
			continue;
		if (g_str_has_suffix(name, ".json"))
			g_ptr_array_add(found, g_strdup(deep ? path : name));
		else if (deep && is_folder(path) && !add_json_files(found, path, deep, error))
			return false;
	}
	return dir;
}

GPtrArray *files_search(const char *folder, bool deep, GError **error)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);

	if (!add_json_files(found, folder, deep, error))
		return NULL;
	g_ptr_array_sort(found, text_order);
	return g_steal_pointer(&found);
}

/* NULL if the file holds @text. */
static const char *complaint_about(const char *path, const char *text)
{
	g_autofree char *found = NULL;
	gsize size;

	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return "is missing";
	if (!g_file_get_contents(path, &found, &size, NULL))
		return "cannot be read";
	return size == strlen(text) && memcmp(found, text, size) == 0 ? NULL : "differs";
}

bool files_update_one(struct update *update, const char *path, const char *text, GError **error)
{
	const char *complaint = complaint_about(path, text);
	g_autofree char *folder = g_path_get_dirname(path);

	if (!complaint)
		return true;
	update->outdated = true;
	if (update->check_only) {
		g_print("%s %s\n", path, complaint);
		return true;
	}
	if (g_mkdir_with_parents(folder, 0777) != 0)
		return fail(error, "cannot create %s: %s", folder, g_strerror(errno));
	if (!output_file_write(path, text, strlen(text), error))
		return false;
	g_print("wrote %s\n", path);
	return true;
}

static bool remove_stale(struct update *update, const char *path, GError **error)
{
	update->outdated = true;
	if (update->check_only) {
		g_print("%s is stale\n", path);
		return true;
	}
	if (!output_file_check(path, error))
		return false;
	if (g_unlink(path) != 0)
		return fail(error, "cannot remove %s: %s", path, g_strerror(errno));
	g_print("removed %s\n", path);
	return true;
}

bool files_update(struct update *update, const char *folder, GTree *texts, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;

	for (GTreeNode *node = g_tree_node_first(texts); node; node = g_tree_node_next(node)) {
		g_autofree char *path = g_build_filename(folder, g_tree_node_key(node), NULL);

		if (!files_update_one(update, path, g_tree_node_value(node), error))
			return false;
	}
	if (!g_file_test(folder, G_FILE_TEST_EXISTS))
		return true;
	names = files_list(folder, error);
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);

		if (!g_tree_lookup(texts, names->pdata[i]) && !remove_stale(update, path, error))
			return false;
	}
	return names;
}
