// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/core/list_files.h"

#include "conformance/input/part.h"

#define MAPFILE "mapfile.csv"

enum column {
	COLUMN_PARTS,
	COLUMN_VERSION,
	COLUMN_FOLDER,
	COLUMN_TYPE,
	COLUMNS
};

static void clear_file(void *file)
{
	g_free(((struct list_file *)file)->path);
}

GArray *list_files_find(const struct harness *harness, const char *prefix)
{
	GArray *files = g_array_new(false, false, sizeof(struct list_file));

	g_array_set_clear_func(files, clear_file);
	for (const char *at = harness->kernel->event_lists; *at;) {
		const char *path = at + 1, *text = strchrnul(path, '\n');

		at = strchrnul(text, '\f');
		if (*text && !strncmp(path, prefix, strlen(prefix))) {
			const struct list_file file = { g_strndup(path, text - path), text + 1,
							at - text - 1 };

			g_array_append_val(files, file);
		}
	}
	return files;
}

static char **read_mapfile(struct harness *harness)
{
	g_autoptr(GArray) files = list_files_find(harness, MAPFILE);
	const struct list_file *file = (const struct list_file *)files->data;
	g_autofree char *text = NULL;

	if (!files->len)
		harness_give_up(harness, MESSAGE_SKIP,
				"this tree has no " LISTS_FOLDER "/" MAPFILE);
	text = g_strndup(file->text, file->size);
	return g_strsplit(text, "\n", -1);
}

/* As in perf, a pattern has to match the whole name, but may leave out the stepping. */
static GRegex *compile_parts(const char *pattern)
{
	g_autofree char *whole = g_strdup_printf("^(%s)(-[0-9A-F])?$", pattern);

	return g_regex_new(whole, 0, 0, NULL);
}

char *list_files_folder(struct harness *harness)
{
	const struct part part = part_of(harness->job->core_types);
	g_auto(GStrv) lines = read_mapfile(harness);
	g_autofree char *name = NULL;

	if (part.vendor != DRY_VENDOR_INTEL)
		harness_give_up(harness, MESSAGE_SKIP, "only Intel's event lists name counters");
	name = g_strdup_printf("GenuineIntel-%u-%X-%X", part.family, part.model, part.stepping);

	/* The first line is a heading. */
	for (unsigned int i = 0; lines[i]; i++) {
		g_auto(GStrv) columns = g_strsplit(lines[i], ",", -1);
		g_autoptr(GRegex) parts = NULL;

		if (!i || !*lines[i] || *lines[i] == '#')
			continue;
		if (g_strv_length(columns) >= COLUMNS)
			parts = compile_parts(columns[COLUMN_PARTS]);
		if (!parts)
			harness_give_up(harness, MESSAGE_ERROR,
					LISTS_FOLDER
					"/" MAPFILE
					":%u: expected a pattern, a version, a folder and a type",
					i + 1);
		if (g_regex_match(parts, name, 0, NULL))
			return g_strdup(columns[COLUMN_FOLDER]);
	}
	harness_give_up(harness, MESSAGE_SKIP, "this tree has no event list for %s", name);
}

cJSON *list_file_parse(struct harness *harness, const struct list_file *file)
{
	const char *end = file->text;
	cJSON *root = cJSON_ParseWithLengthOpts(file->text, file->size, &end, false);
	unsigned int line = 1;

	end += root ? strspn(end, " \t\r\n") : 0;
	if (root && end == file->text + file->size)
		return root;
	for (const char *at = file->text; at < end; at++)
		line += *at == '\n';
	harness_give_up(harness, MESSAGE_ERROR, LISTS_FOLDER "/%s:%u: this is not valid JSON",
			file->path, line);
}
