// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/runner_copy.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "tools/util/files.h"

static bool remove_if_unused(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	bool removed;

	if (fd < 0)
		return false;
	removed = !flock(fd, LOCK_EX | LOCK_NB) && !unlink(path);
	close(fd);
	return removed;
}

bool runner_copies_prune(const struct work *work)
{
	g_autofree char *directory = work_path(work, RUNNERS_DIR);
	g_autoptr(GPtrArray) names = files_names_in(directory);
	bool all = true;

	for (unsigned int i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);

		all &= remove_if_unused(path);
	}
	return all;
}

static bool copy_runner(const struct work *work, const char *copy, GError **error)
{
	g_autofree char *runner = work_path(work, "runner");
	g_autofree char *directory = work_path(work, RUNNERS_DIR);
	g_autofree char *contents = NULL;
	size_t size;

	runner_copies_prune(work);
	return files_make_directory(directory, error) &&
	       g_file_get_contents(runner, &contents, &size, error) &&
	       g_file_set_contents_full(copy, contents, size, G_FILE_SET_CONTENTS_CONSISTENT, 0755,
					error);
}

char *runner_copy_open(const struct work *work, GArray *runner_fds, GError **error)
{
	g_autofree char *build = work_read(work, STAMP_BUILT);
	g_autofree char *copy = g_build_filename(work->dir, RUNNERS_DIR, build, NULL);
	int fd;

	if (!g_file_test(copy, G_FILE_TEST_IS_REGULAR) && !copy_runner(work, copy, error))
		return NULL;

	fd = open(copy, O_RDONLY | O_CLOEXEC);
	if (fd >= 0)
		g_array_append_val(runner_fds, fd);
	if (fd < 0 || flock(fd, LOCK_SH)) {
		files_fail(error, "lock", copy);
		return NULL;
	}
	return g_steal_pointer(&copy);
}
