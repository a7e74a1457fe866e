// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/mirror.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tools/kernel/manifest.h"
#include "tools/util/files.h"
#include "tools/util/progress.h"

/* In a manifest. Other directories end in a slash. */
#define TOP "."

struct pass {
	const struct mirror *mirror;
	int from_fd;
	struct manifest *before;
	struct manifest *after;
	GHashTable *wanted;	  /* the paths of files */
	GPtrArray *maybe_changed; /* those of them that may have changed */
};

static bool announce(const struct mirror *mirror, const char *path, enum mirror_change change,
		     GError **error)
{
	/* From here until the end, the manifest does not describe the copy. */
	if (mirror->manifest && !files_remove(mirror->manifest, error))
		return false;
	return mirror->before_change(mirror->data, path, change, error);
}

static bool has_contents(const char *path, const char *contents, size_t size)
{
	g_autofree char *present = NULL;
	size_t present_size;

	return g_file_get_contents(path, &present, &present_size, NULL) && present_size == size &&
	       !memcmp(present, contents, size);
}

static bool update_file(const struct mirror *mirror, const char *path, GError **error)
{
	g_autofree char *from = g_build_filename(mirror->from, path, NULL);
	g_autofree char *to = g_build_filename(mirror->to, path, NULL);
	g_autofree char *contents = NULL;
	struct stat original, copy;
	bool exists = !stat(to, &copy) && S_ISREG(copy.st_mode);
	size_t size;

	if (stat(from, &original))
		return files_fail(error, "read", from);
	if (!g_file_get_contents(from, &contents, &size, error))
		return false;
	if (exists && !((original.st_mode ^ copy.st_mode) & S_IXUSR) &&
	    has_contents(to, contents, size))
		return true;

	return announce(mirror, path, exists ? MIRROR_MODIFIED : MIRROR_ADDED, error) &&
	       files_write_with_parents(to, contents, size,
					original.st_mode & S_IXUSR ? 0755 : 0644, error) &&
	       files_freshen(to, error);
}

static bool is_unchanged(struct manifest *manifest, const char *path)
{
	struct stat status;

	return !stat(path, &status) && manifest_is_unchanged(manifest, path, &status);
}

static bool note_file(struct manifest *manifest, const char *path, GError **error)
{
	struct stat status;

	if (stat(path, &status))
		return files_fail(error, "read", path);
	manifest_add(manifest, path, &status);
	return true;
}

/* The copy is in the manifest too, as another drypmu may write it. */
bool mirror_file(const struct mirror *mirror, GError **error)
{
	g_autoptr(Manifest) before = manifest_load(mirror->manifest, mirror->signature);
	g_autoptr(Manifest) after = manifest_new(mirror->signature);

	if (is_unchanged(before, mirror->from) && is_unchanged(before, mirror->to))
		return true;
	return note_file(after, mirror->from, error) && update_file(mirror, "", error) &&
	       note_file(after, mirror->to, error) && manifest_save(after, mirror->manifest, error);
}

static bool wants_directory(const struct pass *pass, const char *path)
{
	return !pass->mirror->wants_directory || pass->mirror->wants_directory(pass->from_fd, path);
}

static void scan_file(struct pass *pass, const char *path)
{
	struct stat status;

	if (!pass->mirror->wants_file(pass->from_fd, path) ||
	    fstatat(pass->from_fd, path, &status, 0) || !S_ISREG(status.st_mode))
		return;

	g_hash_table_add(pass->wanted, g_strdup(path));
	manifest_add(pass->after, path, &status);
	if (!manifest_is_unchanged(pass->before, path, &status))
		g_ptr_array_add(pass->maybe_changed, g_strdup(path));
}

static bool is_directory(const struct pass *pass, const char *path, const struct dirent *entry)
{
	struct stat status;

	if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
		return entry->d_type == DT_DIR;
	return !fstatat(pass->from_fd, path, &status, 0) && S_ISDIR(status.st_mode);
}

static const struct dirent *next_child(DIR *listing)
{
	const struct dirent *entry;

	do
		entry = readdir(listing);
	while (entry && (g_str_equal(entry->d_name, ".") || g_str_equal(entry->d_name, "..")));
	return entry;
}

/* @path is empty or ends in a slash. It serves as the buffer for all below it. */
static bool scan_directory(struct pass *pass, GString *path, GError **error)
{
	const struct mirror *mirror = pass->mirror;
	g_autofree char *directory = g_build_filename(mirror->from, path->str, NULL);
	size_t length = path->len;
	const struct dirent *entry;
	struct stat status;
	DIR *listing;
	bool ok = true;

	listing = stat(directory, &status) ? NULL : opendir(directory);
	if (!listing)
		return files_fail(error, "read", directory);
	/* A directory changes when a file is added to it. */
	manifest_add(pass->after, length ? path->str : TOP, &status);

	while (ok && (entry = next_child(listing))) {
		g_string_append(g_string_truncate(path, length), entry->d_name);
		if (!is_directory(pass, path->str, entry))
			scan_file(pass, path->str);
		else if (wants_directory(pass, path->str))
			ok = scan_directory(pass, g_string_append_c(path, '/'), error);
	}
	closedir(listing);
	progress_tick();
	return ok;
}

static bool remove_unwanted(const struct pass *pass, GError **error)
{
	g_autoptr(GPtrArray) present = files_below(pass->mirror->to);

	for (unsigned int i = 0; i < present->len; i++) {
		const char *path = present->pdata[i];
		g_autofree char *copy = NULL;

		if (g_hash_table_contains(pass->wanted, path))
			continue;
		copy = g_build_filename(pass->mirror->to, path, NULL);
		if (!announce(pass->mirror, path, MIRROR_REMOVED, error) ||
		    !files_remove(copy, error))
			return false;
	}
	return true;
}

/* An editor's temporary files change a directory's mtime without adding a wanted file. */
static bool holds_nothing_new(const struct pass *pass, const char *prefix)
{
	g_autofree char *directory = g_build_filename(pass->mirror->from, prefix, NULL);
	DIR *listing = opendir(directory);
	const struct dirent *entry;
	bool same = listing;

	while (same && (entry = next_child(listing))) {
		g_autofree char *path = g_strconcat(prefix, entry->d_name, NULL);
		g_autofree char *inside = g_strconcat(path, "/", NULL);

		same = is_directory(pass, path, entry)
			       ? manifest_lists(pass->before, inside) ||
					 !wants_directory(pass, path)
			       : manifest_lists(pass->before, path) ||
					 !pass->mirror->wants_file(pass->from_fd, path);
	}
	if (listing)
		closedir(listing);
	return same;
}

/* False if files may have been added or removed, which needs a full scan. */
static bool take_change(void *data, const char *path, const struct stat *status)
{
	struct pass *pass = data;
	g_autofree char *name = g_strndup(path, strlen(path) - 1);

	if (g_str_equal(path, TOP))
		return holds_nothing_new(pass, "");
	if (g_str_has_suffix(path, "/"))
		return wants_directory(pass, name) && holds_nothing_new(pass, path);
	g_ptr_array_add(pass->maybe_changed, g_strdup(path));
	return S_ISREG(status->st_mode) && pass->mirror->wants_file(pass->from_fd, path);
}

static bool scan_tree(struct pass *pass, GError **error)
{
	g_autoptr(GString) path = g_string_new(NULL);

	g_ptr_array_set_size(pass->maybe_changed, 0);
	return scan_directory(pass, path, error) && remove_unwanted(pass, error);
}

static bool update_tree(struct pass *pass, GError **error)
{
	const struct mirror *mirror = pass->mirror;
	const enum manifest_state state =
		manifest_renew(pass->before, pass->after, pass->from_fd, take_change, pass);

	if (state == MANIFEST_IS_CURRENT)
		return true;
	if (state == MANIFEST_IS_OUTDATED && !scan_tree(pass, error))
		return false;
	for (unsigned int i = 0; i < pass->maybe_changed->len; i++) {
		if (!update_file(mirror, pass->maybe_changed->pdata[i], error))
			return false;
		progress_tick();
	}
	return !mirror->manifest || manifest_save(pass->after, mirror->manifest, error);
}

bool mirror_tree(const struct mirror *mirror, GError **error)
{
	const char *signature = mirror->manifest ? mirror->signature : "";
	bool remembered = mirror->manifest && g_file_test(mirror->to, G_FILE_TEST_IS_DIR);
	g_autoptr(Manifest) before =
		remembered ? manifest_load(mirror->manifest, signature) : manifest_new(signature);
	g_autoptr(Manifest) after = manifest_new(signature);
	g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) maybe_changed = g_ptr_array_new_with_free_func(g_free);
	struct pass pass = {
		.mirror = mirror,
		.from_fd = open(mirror->from, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
		.before = before,
		.after = after,
		.wanted = wanted,
		.maybe_changed = maybe_changed,
	};
	bool ok;

	if (pass.from_fd < 0)
		return files_fail(error, "read", mirror->from);
	ok = update_tree(&pass, error);
	close(pass.from_fd);
	return ok;
}
