// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/patch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tools/kernel/series.h"
#include "tools/patches/diff.h"
#include "tools/patches/git.h"
#include "tools/patches/subset.h"
#include "tools/util/error.h"
#include "tools/util/files.h"

#define PATCH_FILE "patch"

static void free_patch(void *data)
{
	struct patch *patch = data;

	g_ptr_array_unref(patch->files);
	g_free(patch->name);
	g_free(patch);
}

void patches_free(struct patches *patches)
{
	g_ptr_array_unref(patches->list);
	g_hash_table_unref(patches->extra_files);
	g_free(patches);
}

static bool add_patch(struct patches *patches, const char *name, const GString *diff,
		      GError **error)
{
	GPtrArray *files = diff_parse(diff, error);
	struct patch *patch;

	if (!files)
		return false;
	patch = g_new(struct patch, 1);
	patch->name = g_strdup(name);
	patch->files = files;
	g_ptr_array_add(patches->list, patch);
	return true;
}

/* Each file is a series of its own, so that the user's order holds. */
static bool add_file(struct patches *patches, const char *file, GError **error)
{
	g_autoptr(Series) series = series_read((const char *const[]){ file, NULL }, NULL, error);
	bool ok = series != NULL;

	for (unsigned int i = 0; ok && i < series->patches->len; i++) {
		const struct series_patch *patch = series->patches->pdata[i];
		const char *name = series->patches->len == 1 ? file : patch->name;

		ok = add_patch(patches, name, patch->diff, error);
	}
	/* A single file from git format-patch always lacks the rest of its series. */
	for (unsigned int i = 0; ok && series->all->len > 1 && i < series->notes->len; i++)
		g_printerr("drypmu: %s: %s\n", file, (char *)series->notes->pdata[i]);
	return ok;
}

static bool is_needed(const struct patches *patches, const char *path)
{
	return path && (subset_contains(path) || g_hash_table_contains(patches->extra_files, path));
}

/* Backwards, since a file matters up to the patch that moves it into the subset. */
static void drop_unneeded(struct patches *patches)
{
	for (unsigned int i = patches->list->len; i-- > 0;) {
		const struct patch *patch = patches->list->pdata[i];

		for (unsigned int j = patch->files->len; j-- > 0;) {
			const struct diff_file *file = patch->files->pdata[j];
			bool needs_old = is_needed(patches, file->old_path);

			if (!needs_old && !is_needed(patches, file->new_path))
				g_ptr_array_remove_index(patch->files, j);
			else if (!needs_old && file->old_path)
				g_hash_table_add(patches->extra_files, g_strdup(file->old_path));
		}
	}
}

/* The first @reported of them are reported. */
static void drop_empty(struct patches *patches, unsigned int reported)
{
	for (unsigned int seen = 0, i = 0; i < patches->list->len; seen++) {
		const struct patch *patch = patches->list->pdata[i];

		if (patch->files->len) {
			i++;
			continue;
		}
		if (seen < reported)
			g_printerr("drypmu: %s changes nothing that drypmu builds\n", patch->name);
		g_ptr_array_remove_index(patches->list, i);
	}
}

struct patches *patches_read(const struct kernel_options *options, GError **error)
{
	struct patches *patches = g_new(struct patches, 1);
	bool ok = true;

	patches->list = g_ptr_array_new_with_free_func(free_patch);
	patches->extra_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (char **file = options->patches; ok && file && *file; file++)
		ok = add_file(patches, *file, error);
	for (unsigned int i = 0; ok && i < options->series_count; i++) {
		const struct series_patch *patch = options->series->patches->pdata[i];

		ok = add_patch(patches, patch->name, patch->diff, error);
	}
	if (!ok) {
		patches_free(patches);
		return NULL;
	}
	drop_unneeded(patches);
	drop_empty(patches, patches->list->len - options->series_count);
	return patches;
}

static char *in_src(const struct work *work, const char *path)
{
	return g_build_filename(work->dir, "src", path, NULL);
}

static int git_apply(const struct work *work, const char *option, GError **error)
{
	g_autofree char *file = work_path(work, PATCH_FILE);
	const char *const argv[] = { "git", "-C", "src", "apply", option, file, NULL };
	g_autofree char *src = work_path(work, "src");
	const struct spawn_mount mounts[] = { { src, src, true }, { 0 } };

	return work_run_confined(work, argv, git_settings, mounts, error);
}

static void explain_refusal(const struct patch *patch, const struct work *work, const char *release,
			    int status, GError **error)
{
	g_auto(GStrv) lines = work_log_lines(work);
	g_autofree char *reason = g_strjoinv("\n  ", lines);

	if (!WIFEXITED(status) || strstr(reason, "No space left") || strstr(reason, "bwrap: ")) {
		cannot_build(error, "git could not finish patching %s:\n  %s", work->dir, reason);
		return;
	}
	bad_input(error, "%s does not apply to Linux %s:\n  %s\n%s", patch->name, release, reason,
		  git_apply(work, "--ignore-whitespace", NULL)
			  ? "Give --kernel the tree that it was made for, and the patches that "
			    "come before it first."
			  : "It differs from the tree in white space alone. A mail client or an "
			    "editor may have damaged it.");
}

static bool announce(const struct diff_file *file, struct work *work, GError **error)
{
	if (!g_strcmp0(file->old_path, file->new_path))
		return work_before_kernel_change(work, file->new_path, MIRROR_MODIFIED, error);
	return (!file->old_path ||
		work_before_kernel_change(work, file->old_path, MIRROR_REMOVED, error)) &&
	       (!file->new_path ||
		work_before_kernel_change(work, file->new_path, MIRROR_ADDED, error));
}

/* src/ has copies in place of the tree's links, so git cannot change or remove those. */
static bool prepare(const struct diff_file *file, struct work *work, GString *text, GError **error)
{
	g_autofree char *link = NULL;

	if (!announce(file, work, error))
		return false;
	if (!file->is_link || !file->old_path) {
		g_string_append(text, file->text->str);
		return true;
	}
	link = in_src(work, file->old_path);
	return file->new_path || files_remove(link, error);
}

/* A link that leads out of src/ would show its target to whoever reads the sources. */
static bool replace_link(const struct work *work, const char *link, GError **error)
{
	g_autofree char *inside = in_src(work, "/");
	g_autofree char *target = realpath(link, NULL);
	g_autoptr(GString) contents =
		target && g_str_has_prefix(target, inside) ? files_read(target, NULL) : NULL;

	if (!contents)
		return files_remove(link, error);
	return files_write(link, contents->str, contents->len,
			   g_file_test(target, G_FILE_TEST_IS_EXECUTABLE) ? 0755 : 0644, error);
}

static bool finish(const struct diff_file *file, const struct work *work, GError **error)
{
	g_autofree char *path = file->new_path ? in_src(work, file->new_path) : NULL;
	g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
	g_autofree char *real_folder = path ? realpath(folder, NULL) : NULL;

	/* A link that is still to be replaced may be in the way. */
	if (!path || g_strcmp0(folder, real_folder))
		return true;
	if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !replace_link(work, path, error))
		return false;
	return !g_file_test(path, G_FILE_TEST_EXISTS) || files_freshen(path, error);
}

bool patch_apply(const struct patch *patch, struct work *work, const char *release, GError **error)
{
	g_autofree char *file = work_path(work, PATCH_FILE);
	g_autofree char *src = work_path(work, "src");
	g_autoptr(GString) text = g_string_new(NULL);
	int status;

	for (unsigned int i = 0; i < patch->files->len; i++)
		if (!prepare(patch->files->pdata[i], work, text, error))
			return false;
	if (!text->len)
		return true;
	if (!files_write(file, text->str, text->len, 0644, error))
		return false;

	status = git_apply(work, "--whitespace=nowarn", error);
	if (status > 0)
		explain_refusal(patch, work, release, status, error);
	if (status)
		return false;
	for (unsigned int i = 0; i < patch->files->len; i++)
		if (!finish(patch->files->pdata[i], work, error))
			return false;
	/* In case git read a name otherwise than we did. */
	return files_keep_plain(src, error);
}
