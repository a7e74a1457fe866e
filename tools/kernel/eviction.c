// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/eviction.h"

#include <unistd.h>

#include "tools/kernel/base.h"
#include "tools/kernel/make.h"
#include "tools/kernel/patched.h"
#include "tools/kernel/runner_copy.h"
#include "tools/util/files.h"

/* Stamps say that the other files are complete, so they are removed first. */
static const char *const stamps[] = {
	STAMP_BUILT, STAMP_COPY_OF, STAMP_TOOLCHAIN, STAMP_TARBALL, MANIFEST,
};

static void clear_folder(void *folder)
{
	g_free(((struct cached_folder *)folder)->name);
}

static int latest_first(const void *a, const void *b)
{
	const gint64 a_used = ((const struct cached_folder *)a)->last_use;
	const gint64 b_used = ((const struct cached_folder *)b)->last_use;

	return (a_used < b_used) - (a_used > b_used);
}

GArray *eviction_list(const char *cache)
{
	GArray *folders = g_array_new(false, false, sizeof(struct cached_folder));
	g_autoptr(GPtrArray) names = files_names_in(cache);

	g_array_set_clear_func(folders, clear_folder);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *lock = g_build_filename(cache, names->pdata[i], WORK_LOCK, NULL);
		struct cached_folder folder;
		struct stat status;

		if (stat(lock, &status))
			continue;
		folder.name = g_strdup(names->pdata[i]);
		folder.last_use =
			status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
		g_array_append_val(folders, folder);
	}
	g_array_sort(folders, latest_first);
	return folders;
}

bool eviction_empty(const struct work *work, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(stamps); i++)
		if (!work_discard(work, stamps[i], error))
			return false;
	names = files_names_in(work->dir);
	for (guint i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = work_path(work, name);

		if (!g_str_equal(name, WORK_LOCK) && !g_str_equal(name, RUNNERS_DIR) &&
		    !files_remove(path, error))
			return false;
	}
	return true;
}

bool eviction_remove(const struct work *work, GError **error)
{
	g_autofree char *lock = work_path(work, WORK_LOCK);

	if (!runner_copies_prune(work) || !eviction_empty(work, error) ||
	    !work_discard(work, RUNNERS_DIR, error))
		return false;
	/* Once the lock is gone another run may take the folder, and then rmdir() fails. */
	unlink(lock);
	rmdir(work->dir);
	return true;
}

void eviction_trim(const struct work *work)
{
	g_autofree char *cache = g_path_get_dirname(work->dir);
	g_autoptr(GArray) folders = eviction_list(cache);
	unsigned int patched = 0, bases = 0;

	for (guint i = 0; i < folders->len; i++) {
		const char *name = g_array_index(folders, struct cached_folder, i).name;
		g_autoptr(Work) old = NULL;

		if (g_str_has_prefix(name, PATCHED_PREFIX) ? ++patched <= PATCHED_FOLDERS_KEPT
							   : ++bases <= BASE_FOLDERS_KEPT)
			continue;
		old = work_try_open(name);
		if (old)
			eviction_remove(old, NULL);
	}
}
