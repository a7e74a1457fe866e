// SPDX-License-Identifier: GPL-2.0-only
/*
 * make-patch TREE EDITS.json... >PATCH
 *
 * drypmu holds no kernel code, so tests make their patches from the kernel at hand. EDITS has
 * {"edits": [EDIT, ...]}, which apply in order. Each has a "file", and one of:
 *
 *   "function": NAME, "find": REGEX, "replace": TEXT	as in a bug: see docs/mutate.md
 *   "rename": NAME, "to": NAME				every use in the file
 *   "move": FUNCTION, "after": FUNCTION
 *   "insert": FILE, "after": FUNCTION			FILE lies beside EDITS
 *
 * "since": "6.18" keeps an edit to that release and later ones, "before": "7.1.5" to earlier ones.
 */
#include <error.h>
#include <stdio.h>

#include "tools/gcov/outline.h"
#include "tools/kernel/source.h"
#include "tools/mutate/edit.h"
#include "tools/process/output.h"
#include "tools/util/files.h"

static const char *tree, *release, *edits_path;

#define refuse(format, ...) error(1, 0, "%s on Linux %s: " format, edits_path, release, __VA_ARGS__)

static GString *read_in(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	GString *text = files_read(path, NULL);

	if (!text)
		refuse("cannot read %s", path);
	return text;
}

/* Sets @start and @end to the offsets of the lines that define the function @name. */
static void find_function(const GString *source, const char *name, gssize *start, gssize *end)
{
	g_autoptr(Outline) outline = outline_new(source->str, NULL);
	unsigned int definitions = 0, line = 1;

	*start = *end = 0;
	for (gssize i = 0; source->str[i]; line += source->str[i++] == '\n') {
		const struct outline_function *function = outline_function_at(outline, line);

		if (!function || !g_str_equal(function->name, name))
			continue;
		if (!definitions || i != *end) {
			definitions++;
			*start = i;
		}
		*end = i + 1;
	}
	if (definitions != 1)
		refuse("%s() is defined %u times, not once", name, definitions);
}

static void insert_after(GString *source, const char *function, const char *text)
{
	gssize start, end;

	find_function(source, function, &start, &end);
	g_string_insert_c(g_string_insert(source, end, text), end, '\n');
}

static void apply(const cJSON *edit, GString *source)
{
	const char *renamed = json_get_string(edit, "rename", NULL);
	const char *moved = json_get_string(edit, "move", NULL);
	const char *inserted = json_get_string(edit, "insert", NULL);
	g_autoptr(GError) misfit = NULL;
	struct json_problem problem;
	g_autofree char *text = NULL;

	if (renamed) {
		g_autofree char *word = g_strconcat("\\b", renamed, "\\b", NULL);
		g_auto(GStrv) parts = g_regex_split_simple(word, source->str, G_REGEX_RAW, 0);

		if (g_strv_length(parts) < 2)
			refuse("there is no %s", renamed);
		text = g_strjoinv(json_get_string(edit, "to", ""), parts);
		g_string_assign(source, text);
	} else if (moved) {
		gssize start, end;

		find_function(source, moved, &start, &end);
		text = g_strndup(source->str + start, end - start);
		g_string_erase(source, start, end - start);
		insert_after(source, json_get_string(edit, "after", ""), text);
	} else if (inserted) {
		g_autofree char *folder = g_path_get_dirname(edits_path);

		text = g_string_free(read_in(folder, inserted), false);
		insert_after(source, json_get_string(edit, "after", ""), text);
	} else if (shape_edit.check(edit, &problem) &&
		   (text = edit_apply(edit, source->str, &misfit))) {
		g_string_assign(source, text);
	} else {
		refuse("%s", misfit ? misfit->message : problem.text);
	}
}

/* @sources maps the path of each file that is edited to its text so far. */
static void apply_file(GTree *sources)
{
	g_autoptr(GString) text = read_in("", edits_path);
	cJSON *root = cJSON_Parse(text->str);
	const cJSON *edit;

	if (!cJSON_IsArray(json_get(root, "edits")))
		refuse("there is no list \"%s\"", "edits");
	cJSON_ArrayForEach(edit, json_get(root, "edits")) {
		const char *file = json_get_string(edit, "file", "");
		const char *before = json_get_string(edit, "before", NULL);

		if (strverscmp(release, json_get_string(edit, "since", release)) < 0 ||
		    (before && strverscmp(release, before) >= 0))
			continue;
		if (!g_tree_lookup(sources, file))
			g_tree_insert(sources, g_strdup(file), read_in(tree, file));
		apply(edit, g_tree_lookup(sources, file));
	}
	cJSON_Delete(root);
}

/* Without times, the same edits give the same patch, whose build drypmu has in its cache. */
static gboolean append_diff(void *file, void *source, void *patch)
{
	static const char diff[] =
		"diff -u --label \"a/$1\" --label \"b/$1\" \"$1\" -; [ $? -le 1 ]";
	const char *const argv[] = { "sh", "-c", diff, "sh", file, NULL };
	g_autoptr(GError) cause = NULL;
	g_autoptr(GString) hunks = output_of(
		&(struct spawn_request){ .argv = argv, .directory = tree }, source, &cause);

	if (hunks)
		g_string_append(patch, hunks->str);
	else
		refuse("%s", cause->message);
	return false;
}

int main(int argc, char **argv)
{
	g_autoptr(GTree) sources = g_tree_new((GCompareFunc)strcmp);
	g_autoptr(GString) patch = g_string_new(NULL);

	tree = argv[1];
	release = argc > 2 ? source_release(tree) : NULL;
	if (!release)
		error(2, 0, "give a kernel tree, and files of edits");
	for (int i = 2; i < argc; i++) {
		edits_path = argv[i];
		apply_file(sources);
	}
	g_tree_foreach(sources, append_diff, patch);
	if (!patch->len)
		refuse("%s", "the edits change nothing");
	return fputs(patch->str, stdout) < 0;
}
