// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/patched.h"

#include <string.h>
#include <unistd.h>

#include "tools/kernel/files.h"
#include "tools/kernel/kernel.h"
#include "tools/kernel/lease.h"
#include "tools/kernel/make.h"
#include "tools/kernel/patch.h"
#include "tools/progress.h"

#define PREFIX "patched-"

/* The folder is a patched copy of the base's build of this name. */
#define STAMP_SEED "seed"

/* A character for each patch, telling whether it lies wholly outside the subset. */
#define STAMP_SKIPPED "skipped"

static const char *const seeded_names[] = {
	"src", "obj", "build", "drypmu", "runner", STAMP_TOOLCHAIN,
};

static char *folder_name(const struct work *base, const GPtrArray *patches)
{
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);

	g_checksum_update(hash, (const guchar *)base->dir, strlen(base->dir) + 1);
	for (unsigned int i = 0; i < patches->len; i++) {
		const struct patch *patch = patches->pdata[i];

		g_checksum_update(hash, (const guchar *)patch->text->str, patch->text->len + 1);
	}
	return g_strdup_printf(PREFIX "%.24s", g_checksum_get_string(hash));
}

/* Leaves the lock, and runners that other runs may be using. */
static bool empty_folder(const struct work *work, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;

	if (!work_discard(work, STAMP_SEED, error))
		return false;
	names = files_names_in(work->dir);
	for (unsigned int i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = work_path(work, name);

		if (!g_str_equal(name, WORK_LOCK) && !g_str_equal(name, LEASE_DIR) &&
		    !files_remove(path, error))
			return false;
	}
	return true;
}

/* Not by hard links: a patched Makefile could write through those to the base. */
static bool copy_base(const struct work *base, const struct work *work, GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_auto(GStrv) argv = NULL;
	g_auto(GStrv) lines = NULL;
	int status;

	g_strv_builder_add_many(command, "cp", "-RP", "--preserve=mode,timestamps",
				"--reflink=auto", "--target-directory=.", NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(seeded_names); i++) {
		g_autofree char *path = work_path(base, seeded_names[i]);

		g_strv_builder_add(command, path);
	}
	argv = g_strv_builder_end(command);
	status = work_run(work, WORK_LOG, (const char *const *)argv, NULL, error);
	if (status <= 0)
		return status == 0;

	lines = work_log_lines(work);
	g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_CANNOT_BUILD, "cannot copy %s to %s: %s",
		    base->dir, work->dir, lines[0] ? lines[0] : "cp failed");
	return false;
}

static bool view_stat(const struct work *work, const char *path, struct stat *status)
{
	g_autofree char *file = g_build_filename(work->dir, "src", path, NULL);

	return !lstat(file, status);
}

static bool note_change(const struct work *base, struct work *work, const char *path,
			GError **error)
{
	g_autofree char *file = g_build_filename(work->dir, "src", path, NULL);
	struct stat before, after;
	bool existed = view_stat(base, path, &before);

	if (!view_stat(work, path, &after))
		return work_before_kernel_change(work, path, MIRROR_REMOVED, error);
	if (existed && before.st_mtim.tv_sec == after.st_mtim.tv_sec &&
	    before.st_mtim.tv_nsec == after.st_mtim.tv_nsec)
		return true;
	return work_before_kernel_change(work, path, existed ? MIRROR_MODIFIED : MIRROR_ADDED,
					 error) &&
	       files_freshen(file, error);
}

/* The copy kept the mtimes, so they show what git did, the old names of renamed files too. */
static bool note_changes(const struct work *base, struct work *work, GError **error)
{
	g_autofree char *base_view = work_path(base, "src");
	g_autofree char *view = work_path(work, "src");
	g_autoptr(GPtrArray) paths = files_below(base_view);

	g_ptr_array_extend_and_steal(paths, files_below(view));
	for (unsigned int i = 0; i < paths->len; i++)
		if (!note_change(base, work, paths->pdata[i], error))
			return false;
	return true;
}

static bool seed(const struct work *base, struct work *work, const char *release,
		 const GPtrArray *patches, GError **error)
{
	g_autoptr(GString) skipped = g_string_new(NULL);

	progress_begin("Patching Linux %s", release);
	if (!empty_folder(work, error) || !copy_base(base, work, error))
		return false;
	for (unsigned int i = 0; i < patches->len; i++) {
		bool applied;

		if (!patch_apply(patches->pdata[i], work, release, &applied, error))
			return false;
		g_string_append_c(skipped, applied ? 'n' : 'y');
	}
	return note_changes(base, work, error) &&
	       work_set_stamp(work, STAMP_SKIPPED, skipped->str, error);
}

static void report_skipped(const struct work *work, const GPtrArray *patches)
{
	g_autofree char *skipped = work_read(work, STAMP_SKIPPED);

	progress_clear();
	for (unsigned int i = 0; skipped && skipped[i] && i < patches->len; i++) {
		const struct patch *patch = patches->pdata[i];

		if (skipped[i] == 'y')
			g_printerr("drypmu: %s changes nothing that drypmu builds\n", patch->name);
	}
}

/* Does nothing if another run uses the folder's runner. */
static void remove_folder(const struct work *work)
{
	if (lease_sweep(work) && empty_folder(work, NULL) && work_discard(work, LEASE_DIR, NULL)) {
		g_autofree char *lock = work_path(work, WORK_LOCK);

		/* Once the lock is gone another run may move in, and then rmdir() fails. */
		unlink(lock);
		rmdir(work->dir);
	}
}

static gint64 last_use(const char *cache, const char *name)
{
	g_autofree char *lock = g_build_filename(cache, name, WORK_LOCK, NULL);
	struct stat status;

	if (stat(lock, &status))
		return 0;
	return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

static int latest_first(const void *a, const void *b, void *cache)
{
	gint64 a_used = last_use(cache, *(char *const *)a);
	gint64 b_used = last_use(cache, *(char *const *)b);

	return (a_used < b_used) - (a_used > b_used);
}

static void remove_old_folders(const char *cache)
{
	g_autoptr(GPtrArray) names = files_names_in(cache);
	unsigned int seen = 0;

	g_ptr_array_sort_with_data(names, latest_first, (void *)cache);
	for (unsigned int i = 0; i < names->len; i++) {
		g_autoptr(Work) work = NULL;

		if (!g_str_has_prefix(names->pdata[i], PREFIX) || ++seen <= PATCHED_FOLDERS_KEPT)
			continue;
		work = work_try_open(names->pdata[i]);
		if (work)
			remove_folder(work);
	}
}

struct work *patched_open(const struct work *base, const char *release, const GPtrArray *patches,
			  GError **error)
{
	g_autofree char *cache = g_path_get_dirname(base->dir);
	g_autofree char *base_build = work_read(base, STAMP_BUILT);
	g_autofree char *name = folder_name(base, patches);
	g_autoptr(Work) work = work_open(name, error);

	if (!work)
		return NULL;
	if (!work_stamp_is(work, STAMP_SEED, base_build)) {
		if (!seed(base, work, release, patches, error) ||
		    !work_set_stamp(work, STAMP_SEED, base_build, error)) {
			remove_folder(work);
			return NULL;
		}
		remove_old_folders(cache);
	}
	report_skipped(work, patches);
	return g_steal_pointer(&work);
}
