// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/line_map.h"

#include "tools/process/output.h"

/* Prints a character for each line. A change of indentation is none. */
static const char compare_lines[] =
	"diff -aNw --unchanged-line-format== --old-line-format=- --new-line-format=+ \"$1\" \"$2\"; "
	"[ $? -le 1 ]";

struct line_map *line_map_new(const char *base_dir, const char *patched_dir, const char *path,
			      GError **error)
{
	g_autofree char *before = g_build_filename(base_dir, "src", path, NULL);
	g_autofree char *after = g_build_filename(patched_dir, "src", path, NULL);
	const char *const argv[] = { "sh", "-c", compare_lines, "sh", before, after, NULL };
	g_autofree char *signs = capture((struct spawn_request){ .argv = argv }, error);
	struct line_map *map;
	GArray *old, *new;

	if (!signs)
		return NULL;
	map = g_new(struct line_map, 1);
	old = map->of[SIDE_BASE] = g_array_new(false, true, sizeof(guint));
	new = map->of[SIDE_PATCHED] = g_array_new(false, true, sizeof(guint));
	for (const char *sign = signs; *sign; sign++) {
		g_array_set_size(old, old->len + (*sign != '+'));
		g_array_set_size(new, new->len + (*sign != '-'));
		if (*sign == '=') {
			g_array_index(old, guint, old->len - 1) = new->len;
			g_array_index(new, guint, new->len - 1) = old->len;
		}
	}
	return map;
}

void line_map_free(void *data)
{
	struct line_map *map = data;

	for (enum side side = 0; map && side < SIDES; side++)
		g_array_unref(map->of[side]);
	g_free(map);
}

unsigned int line_map_follow(const struct line_map *map, enum side side, unsigned int line)
{
	return line && line <= map->of[side]->len ? g_array_index(map->of[side], guint, line - 1)
						  : 0;
}
