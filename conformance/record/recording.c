// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/recording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/ending.h"
#include "conformance/protocol/wire.h"

/* Warnings past this many are usually consequences of the first. */
#define MAX_COMPLAINTS 12

const char *recording_pmu_file(const struct recording *recording, const char *pmu,
			       const char *folder, const char *name)
{
	g_autofree char *path = g_strconcat(pmu, "/", folder, name, NULL);

	return g_tree_lookup(recording->sysfs, path);
}

GPtrArray *recording_pmu_folder(const struct recording *recording, const char *pmu,
				const char *folder)
{
	g_autofree char *prefix = g_strconcat(pmu, "/", folder, NULL);
	GPtrArray *files = g_ptr_array_new();

	for (GTreeNode *node = g_tree_lower_bound(recording->sysfs, prefix);
	     node && g_str_has_prefix(g_tree_node_key(node), prefix);
	     node = g_tree_node_next(node)) {
		g_ptr_array_add(files, (char *)g_tree_node_key(node) + strlen(prefix));
		g_ptr_array_add(files, g_tree_node_value(node));
	}
	return files;
}

GPtrArray *recording_pmus(const struct recording *recording)
{
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	for (GTreeNode *node = g_tree_node_first(recording->sysfs); node;
	     node = g_tree_node_next(node)) {
		const char *path = g_tree_node_key(node), *slash = strchr(path, '/');

		if (g_strcmp0(slash, "/type") == 0)
			g_ptr_array_add(names, g_strndup(path, slash - path));
	}
	return names;
}

static void say(const char *check, const char *format, va_list arguments)
{
	static GHashTable *said;
	const bool complains = g_str_equal(check, RECORD_WARNING);
	char *text = g_strdup_vprintf(format, arguments);
	const struct message message = { .kind = MESSAGE_LOG, .check = check, .text = text };
	char line[PROTOCOL_MESSAGE_SIZE];

	if (!said)
		said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	if (complains && g_hash_table_size(said) >= MAX_COMPLAINTS) {
		g_free(text);
	} else if (g_hash_table_add(said, text)) {
		fwrite(line, protocol_write_message(line, &message), 1, stdout);
		fflush(stdout);
	}
}

void recording_say(const char *check, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(check, format, arguments);
	va_end(arguments);
}

void recording_end(const char *check, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(check, format, arguments);
	va_end(arguments);
	ending_exit(EXIT_SUCCESS);
}
