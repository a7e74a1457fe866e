// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/manifest.h"

#include <string.h>
#include <time.h>

#include "tools/util/files.h"

/*
 * A file can change again within one tick of its file system's clock and look the same. So a
 * recent change is recorded as unknown, and the next run reads that file again.
 */
#define SETTLING_SECONDS 2
#define UNKNOWN 0

/* Strings that each end in NUL: the signature, an entry "FINGERPRINT PATH" a file, and END. */
#define END "end"

struct manifest {
	GString *records;
	GHashTable *by_path; /* of entries; made for the first look-up */
};

static void append_record(GString *records, const char *record)
{
	g_string_append_len(records, record, strlen(record) + 1);
}

struct manifest *manifest_new(const char *signature)
{
	struct manifest *manifest = g_new0(struct manifest, 1);

	manifest->records = g_string_new(NULL);
	append_record(manifest->records, signature);
	return manifest;
}

struct manifest *manifest_load(const char *file, const char *signature)
{
	static const char ending[] = "\0" END;
	struct manifest *manifest = manifest_new(signature);
	size_t start = manifest->records->len;
	g_autofree char *data = NULL;
	size_t size;

	if (g_file_get_contents(file, &data, &size, NULL) && size >= start + sizeof(END) &&
	    g_str_equal(data, signature) &&
	    !memcmp(data + size - sizeof(ending), ending, sizeof(ending)))
		g_string_append_len(manifest->records, data + start, size - start - sizeof(END));
	return manifest;
}

bool manifest_save(const struct manifest *manifest, const char *file, GError **error)
{
	g_autoptr(GString) data = g_string_new_len(manifest->records->str, manifest->records->len);

	append_record(data, END);
	return files_write(file, data->str, data->len, 0644, error);
}

void manifest_free(struct manifest *manifest)
{
	if (manifest->by_path)
		g_hash_table_unref(manifest->by_path);
	g_string_free(manifest->records, true);
	g_free(manifest);
}

void manifest_add(struct manifest *manifest, const char *path, const struct stat *status)
{
	bool settled = time(NULL) - status->st_ctime >= SETTLING_SECONDS;
	g_autofree char *entry = g_strdup_printf(
		"%" G_GINT64_MODIFIER "x %s", settled ? files_fingerprint(status) : UNKNOWN, path);

	append_record(manifest->records, entry);
}

/* Returns the entry after @record, the first one after NULL, and NULL after the last. */
static const char *next_entry(const struct manifest *manifest, const char *record)
{
	const GString *records = manifest->records;

	if (!record)
		record = records->str;
	record += strlen(record) + 1;
	return record < records->str + records->len ? record : NULL;
}

static const char *entry_path(const char *entry)
{
	const char *space = strchr(entry, ' ');

	return space ? space + 1 : "";
}

static bool entry_matches(const char *entry, const struct stat *status)
{
	return g_ascii_strtoull(entry, NULL, 16) == files_fingerprint(status);
}

static const char *find_entry(struct manifest *manifest, const char *path)
{
	const char *entry = NULL;

	if (!manifest->by_path) {
		manifest->by_path = g_hash_table_new(g_str_hash, g_str_equal);
		while ((entry = next_entry(manifest, entry)))
			g_hash_table_insert(manifest->by_path, (char *)entry_path(entry),
					    (char *)entry);
	}
	return g_hash_table_lookup(manifest->by_path, path);
}

bool manifest_lists(struct manifest *manifest, const char *path)
{
	return find_entry(manifest, path);
}

bool manifest_is_unchanged(struct manifest *manifest, const char *path, const struct stat *status)
{
	const char *entry = find_entry(manifest, path);

	return entry && entry_matches(entry, status);
}

enum manifest_state manifest_renew(const struct manifest *manifest, struct manifest *renewed,
				   int tree_fd, manifest_taker *take, void *data)
{
	const size_t empty = renewed->records->len;
	enum manifest_state state = MANIFEST_IS_CURRENT;

	for (const char *entry = NULL; (entry = next_entry(manifest, entry));) {
		const char *path = entry_path(entry);
		struct stat status;
		const bool exists = !fstatat(tree_fd, path, &status, 0);

		if (exists && entry_matches(entry, &status)) {
			append_record(renewed->records, entry);
		} else if (exists && take(data, path, &status)) {
			manifest_add(renewed, path, &status);
			state = MANIFEST_IS_RENEWED;
		} else {
			g_string_truncate(renewed->records, empty);
			return MANIFEST_IS_OUTDATED;
		}
	}
	return next_entry(manifest, NULL) ? state : MANIFEST_IS_OUTDATED;
}
