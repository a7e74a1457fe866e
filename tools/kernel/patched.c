// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/patched.h"

#include <string.h>
#include <unistd.h>

#include "tools/kernel/files.h"
#include "tools/kernel/kernel.h"
#include "tools/kernel/lease.h"
#include "tools/kernel/make.h"
#include "tools/kernel/outsiders.h"
#include "tools/kernel/diff.h"
#include "tools/progress.h"

#define PREFIX "patched-"

/* The folder is a patched copy of the base's build of this name. */
#define STAMP_SEED "seed"

static const char *const seeded_names[] = {
	"src", "obj", "build", "drypmu", "runner", STAMP_TOOLCHAIN, NULL,
};

/* For the first @count patches. What ran outside the sandbox is kept apart from what ran in it. */
static char *folder_name(const struct work *base, bool sandboxed, const struct patches *patches,
			 unsigned int count)
{
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);

	g_checksum_update(hash, (const guchar *)base->dir, strlen(base->dir) + 1);
	g_checksum_update(hash, (const guchar *)&sandboxed, sizeof(sandboxed));
	for (unsigned int i = 0; i < count; i++) {
		const struct patch *patch = patches->list->pdata[i];
		g_autoptr(GString) text = diff_join(patch->files);

		g_checksum_update(hash, (const guchar *)text->str, text->len + 1);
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

bool patched_copy_base(const struct work *base, const struct work *work, GError **error)
{
	return work_copy(base, work, seeded_names, error);
}

/* Returns the finished build with the most of the patches, and their number in @count; or NULL. */
static struct work *open_forerunner(const struct work *base, bool sandboxed,
				    const struct patches *patches, unsigned int *count)
{
	g_autofree char *base_build = work_read(base, STAMP_BUILT);

	/* It would lack the files that only a later patch turns out to need. */
	*count = g_hash_table_size(patches->outsiders) ? 0 : patches->list->len;
	while (*count && --*count) {
		g_autofree char *name = folder_name(base, sandboxed, patches, *count);
		g_autofree char *sibling = g_build_filename("..", name, NULL);
		g_autoptr(Work) work = work_has(base, sibling) ? work_try_open(name) : NULL;

		if (work && work_stamp_is(work, STAMP_SEED, base_build) &&
		    work_has(work, STAMP_BUILT))
			return g_steal_pointer(&work);
	}
	return NULL;
}

/* For driver/list-added. */
static bool list_added_files(const struct work *work, const struct patches *patches, GError **error)
{
	g_autoptr(GString) paths = g_string_new(NULL);

	for (unsigned int i = 0; i < patches->list->len; i++) {
		const GPtrArray *files = ((const struct patch *)patches->list->pdata[i])->files;

		for (unsigned int j = 0; j < files->len; j++) {
			const struct diff_file *file = files->pdata[j];

			if (file->new_path && g_strcmp0(file->old_path, file->new_path) != 0)
				g_string_append_printf(paths, "%s\n", file->new_path);
		}
	}
	return work_set_stamp(work, "drypmu/added", paths->str, error);
}

static bool seed(const struct work *base, struct work *work, const struct kernel_build *build,
		 const struct patches *patches, GError **error)
{
	unsigned int applied;
	g_autoptr(Work) forerunner = open_forerunner(base, work->sandboxed, patches, &applied);

	progress_begin("Patching Linux %s", build->release);
	if (!empty_folder(work, error) ||
	    !patched_copy_base(forerunner ? forerunner : base, work, error) ||
	    !outsiders_fetch(patches->outsiders, build, work, error))
		return false;
	for (; applied < patches->list->len; applied++)
		if (!patch_apply(patches->list->pdata[applied], work, build->release, error))
			return false;
	return list_added_files(work, patches, error);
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

struct work *patched_open(const struct work *base, const struct kernel_build *build,
			  const struct patches *patches, GError **error)
{
	g_autofree char *cache = g_path_get_dirname(base->dir);
	g_autofree char *base_build = work_read(base, STAMP_BUILT);
	g_autofree char *name = folder_name(base, build->sandboxed, patches, patches->list->len);
	g_autoptr(Work) work = work_open(name, error);

	if (!work)
		return NULL;
	work->sandboxed = build->sandboxed;
	if (!work_stamp_is(work, STAMP_SEED, base_build)) {
		if (!seed(base, work, build, patches, error) ||
		    !work_set_stamp(work, STAMP_SEED, base_build, error)) {
			remove_folder(work);
			return NULL;
		}
		remove_old_folders(cache);
	}
	return g_steal_pointer(&work);
}
