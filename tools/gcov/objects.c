// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/objects.h"

#include <stdlib.h>
#include <string.h>

#include "tools/gcov/safe_read.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/text.h"

char *path_in_tree(const char *compiled)
{
	g_autofree char *path = g_canonicalize_filename(compiled, "/");

	if (!g_str_has_prefix(path, "/src/") || strpbrk(path, "\r\n"))
		return NULL;
	return g_strdup(path + strlen("/src/"));
}

static GArray *ranges_of(GHashTable *kept, const char *compiled)
{
	char *path = path_in_tree(compiled);
	GArray *ranges = path ? g_hash_table_lookup(kept, path) : NULL;

	if (ranges || !path) {
		g_free(path);
		return ranges;
	}
	ranges = g_array_new(false, false, sizeof(struct line_range));
	g_hash_table_insert(kept, path, ranges);
	return ranges;
}

/* driver/modes/counting-cc wrote @text. */
static GHashTable *parse_kept(char *text)
{
	GHashTable *kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						 (GDestroyNotify)g_array_unref);
	GArray *ranges = NULL;

	for (char *line; (line = strsep(&text, "\n"));) {
		struct line_range range;

		if (!g_ascii_isdigit(*line)) {
			ranges = ranges_of(kept, line);
		} else if (ranges) {
			range.first = strtoul(line, &line, 10);
			range.last = strtoul(line, NULL, 10);
			g_array_append_val(ranges, range);
		}
	}
	return kept;
}

static void object_free(void *data)
{
	struct object *object = data;

	g_hash_table_unref(object->kept);
	g_bytes_unref(object->graph);
	g_free(object->name);
	g_free(object);
}

static bool add_object(GPtrArray *objects, const char *work_dir, const char *name, GError **error)
{
	g_autofree char *graph_path = g_strconcat("build/", name, ".gcno", NULL);
	g_autofree char *kept_path = g_strconcat("build/", name, ".kept", NULL);
	g_autoptr(GBytes) graph = read_file_within(work_dir, graph_path);
	g_autofree char *kept = read_text_within(work_dir, kept_path);
	struct object *object;

	if (!graph || !kept)
		return cannot_build(error, "cannot read %s; remove %s",
				    graph ? kept_path : graph_path, work_dir);
	object = g_new(struct object, 1);
	*object = (struct object){
		.name = g_strdup(name),
		.number = objects->len,
		.graph = g_steal_pointer(&graph),
		.kept = parse_kept(kept),
	};
	g_ptr_array_add(objects, object);
	return true;
}

/* One whose source has left the tree since is no longer linked. */
static bool is_current(const struct kernel_build *build, const char *name)
{
	const char *end = g_strrstr(name, ".c");
	g_autofree char *source = end ? g_strndup(name, end + strlen(".c") - name) : NULL;

	return source && is_source(build, source);
}

GPtrArray *objects_read(const struct kernel_build *build, GError **error)
{
	g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(object_free);
	g_autofree char *folder = g_build_filename(build->work_dir, "build", NULL);
	g_autoptr(GPtrArray) names = files_below(folder);

	g_ptr_array_sort(names, text_order);
	for (guint i = 0; i < names->len; i++) {
		char *name = names->pdata[i];

		if (!g_str_has_suffix(name, ".gcno"))
			continue;
		*strrchr(name, '.') = '\0';
		if (is_current(build, name) && !add_object(objects, build->work_dir, name, error))
			return NULL;
	}
	if (objects->len)
		return g_steal_pointer(&objects);
	cannot_build(error, "nothing in %s counts lines; remove that folder", build->work_dir);
	return NULL;
}

GPtrArray *objects_holding(const GPtrArray *objects, const char *const *paths)
{
	GPtrArray *holding = g_ptr_array_new();

	for (guint i = 0; i < objects->len; i++) {
		struct object *object = objects->pdata[i];
		const char *const *path = paths;

		while (*path && !g_hash_table_contains(object->kept, *path))
			path++;
		if (*path)
			g_ptr_array_add(holding, object);
	}
	return holding;
}

GPtrArray *objects_paths(const GPtrArray *objects)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *paths = g_ptr_array_new();

	for (guint i = 0; i < objects->len; i++) {
		GHashTableIter files;
		void *path;

		g_hash_table_iter_init(&files, ((struct object *)objects->pdata[i])->kept);
		while (g_hash_table_iter_next(&files, &path, NULL))
			if (g_hash_table_add(seen, path))
				g_ptr_array_add(paths, path);
	}
	g_ptr_array_sort(paths, text_order);
	return paths;
}
