// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/work.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "tools/patches/subset.h"
#include "tools/util/cache.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

#define TRASH "trash"
#define PROBE "probe"
#define PROBE_SIZE (1 << 20)
#define LOCK_RETRY_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

/* Backup programs skip a directory that has this tag, and so does the walk of a kernel tree. */
#define CACHE_TAG "Signature: 8a477f597d28d172789f06886806bc55\n"

/* The real path of the cache, which is created if need be. */
static char *open_cache(GError **error)
{
	g_autofree char *cache = cache_path();
	g_autofree char *tag = g_build_filename(cache, "CACHEDIR.TAG", NULL);
	char *real;

	if (!g_file_test(tag, G_FILE_TEST_EXISTS) &&
	    (g_mkdir_with_parents(cache, 0700) || !g_file_set_contents(tag, CACHE_TAG, -1, NULL))) {
		g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
			    "cannot write to the cache %s; set XDG_CACHE_HOME to a writable folder",
			    cache);
		return NULL;
	}
	/* A build has the same path in the sandbox as outside. */
	real = realpath(cache, NULL);
	if (!real)
		files_fail(error, "read", cache);
	return real;
}

/* Sets @busy, and no error, if it is worth another try. */
static struct work *try_lock(const char *name, bool *busy, GError **error)
{
	g_autofree char *cache = open_cache(error);
	g_autofree char *dir = cache ? g_build_filename(cache, name, NULL) : NULL;
	g_autofree char *lock = NULL;
	struct work *work;
	struct stat status;
	int fd;

	*busy = false;
	if (!dir || !files_make_directory(dir, error))
		return NULL;

	lock = g_build_filename(dir, WORK_LOCK, NULL);
	fd = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
	if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) || fstat(fd, &status)) {
		*busy = errno == EWOULDBLOCK || errno == ENOENT;
		if (!*busy)
			files_fail(error, "lock", lock);
	} else if (!status.st_nlink) {
		/* The run that had the lock removed the folder. */
		*busy = true;
	} else {
		work = g_new0(struct work, 1);
		work->dir = g_steal_pointer(&dir);
		work->lock_fd = fd;
		return work;
	}
	if (fd >= 0)
		close(fd);
	return NULL;
}

struct work *work_try_open(const char *name)
{
	bool busy;

	return try_lock(name, &busy, NULL);
}

struct work *work_open(const char *name, GError **error)
{
	struct work *work;
	bool busy;

	progress_begin("Waiting for another run to finish its build");
	while (!(work = try_lock(name, &busy, error)) && busy) {
		g_usleep(LOCK_RETRY_INTERVAL);
		progress_tick();
	}
	progress_end();
	/* The lock's mtime tells when the folder was last used. */
	if (work) {
		g_autofree char *lock = work_path(work, WORK_LOCK);

		files_freshen(lock, NULL);
	}
	return work;
}

void work_close(struct work *work)
{
	/* A compiler cache's daemon may have inherited the descriptor. */
	flock(work->lock_fd, LOCK_UN);
	close(work->lock_fd);
	g_free(work->dir);
	g_free(work);
}

char *work_path(const struct work *work, const char *name)
{
	return g_build_filename(work->dir, name, NULL);
}

bool work_has(const struct work *work, const char *name)
{
	g_autofree char *path = work_path(work, name);
	struct stat status;

	return !lstat(path, &status);
}

bool work_discard(const struct work *work, const char *name, GError **error)
{
	g_autofree char *path = work_path(work, name);
	g_autofree char *trash = work_path(work, TRASH);

	if (!work_has(work, name))
		return true;
	if (!files_remove(trash, error))
		return false;
	if (rename(path, trash))
		return files_fail(error, "remove", path);
	return files_remove(trash, error);
}

/* Not by hard links: a patched Makefile could write through those to the original. */
bool work_copy(const struct work *from, const struct work *to, const char *const *names,
	       GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_auto(GStrv) argv = NULL;
	g_auto(GStrv) lines = NULL;
	bool needed = false;
	int status;

	g_strv_builder_add_many(command, "cp", "-RP", "--preserve=mode,timestamps",
				"--reflink=auto", "--target-directory=.", NULL);
	for (; *names; names++) {
		g_autofree char *path = work_path(from, *names);

		if (work_has(from, *names) && !work_has(to, *names)) {
			g_strv_builder_add(command, path);
			needed = true;
		}
	}
	argv = g_strv_builder_end(command);
	status = needed ? work_run(to, WORK_LOG, (const char *const *)argv, NULL, error) : 0;
	if (status <= 0)
		return status == 0;

	lines = work_log_lines(to);
	return cannot_build(error, "cannot copy %s to %s: %s", from->dir, to->dir,
			    lines[0] ? lines[0] : "cp failed");
}

char *work_read(const struct work *work, const char *name)
{
	g_autofree char *path = work_path(work, name);
	g_autofree char *text = NULL;

	if (!g_file_get_contents(path, &text, NULL, NULL) || !*text)
		return NULL;
	return g_steal_pointer(&text);
}

bool work_stamp_is(const struct work *work, const char *name, const char *text)
{
	g_autofree char *stamp = work_read(work, name);

	return stamp && g_str_equal(stamp, text);
}

bool work_set_stamp(const struct work *work, const char *name, const char *text, GError **error)
{
	g_autofree char *path = work_path(work, name);

	return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644,
					error);
}

/* A new header can hide another on the include path, which no dependency file shows. */
static bool changes_header_search(const char *path, enum mirror_change change)
{
	return change != MIRROR_MODIFIED && g_str_has_suffix(path, ".h");
}

/* make does not notice when a list of files gets shorter, or gains an object that is old. */
static bool discard_linked(const struct work *work, GError **error)
{
	return work_discard(work, "runner", error) && work_discard(work, "build/kernel.o", error);
}

bool work_before_drypmu_change(void *work, const char *path, enum mirror_change change,
			       GError **error)
{
	if (!work_discard(work, STAMP_BUILT, error))
		return false;
	if (changes_header_search(path, change))
		return work_discard(work, "build", error);
	return change == MIRROR_MODIFIED || discard_linked(work, error);
}

bool work_before_kernel_change(void *work, const char *path, enum mirror_change change,
			       GError **error)
{
	if (!work_before_drypmu_change(work, path, change, error))
		return false;
	if (work_has(work, STAMP_CONFINED) && !work_has(work, STAMP_SUSPECT) &&
	    !work_set_stamp(work, STAMP_SUSPECT, "yes", error))
		return false;
	if (subset_affects_configuration(path) || changes_header_search(path, change))
		return work_discard(work, "obj/configured", error);
	return true;
}

/* On a full disk a program fails without a message, which would look like bad input. */
static bool check_room(const struct work *work, GError **error)
{
	g_autofree char *path = work_path(work, PROBE);
	const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
	const int reason = fd < 0 ? errno : posix_fallocate(fd, 0, PROBE_SIZE);

	if (fd >= 0)
		close(fd);
	unlink(path);
	errno = reason;
	return (reason != ENOSPC && reason != EDQUOT) || files_fail(error, "write in", work->dir);
}

static int run_logged(const struct work *work, const char *output, struct spawn_request request,
		      GError **error)
{
	g_autofree char *log = work_path(work, output);
	int status;

	/* A child may have changed the mode of the last one. */
	if (!files_remove(log, error))
		return -1;
	request.directory = work->dir;
	request.clean_environment = true;
	request.stdout_fd = open(log, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0644);
	request.stderr_fd = request.stdout_fd;
	if (request.stdout_fd < 0) {
		files_fail(error, "write", log);
		return -1;
	}
	status = spawn_run(&request, error);
	close(request.stdout_fd);
	return status > 0 && !check_room(work, error) ? -1 : status;
}

int work_run(const struct work *work, const char *output, const char *const *argv,
	     const char *const *settings, GError **error)
{
	/* If drypmu is killed, the lock lasts until the last of its children has gone. */
	const struct spawn_request request = {
		.argv = argv,
		.settings = settings,
		.extra_fds = &work->lock_fd,
		.extra_fd_count = 1,
	};

	return run_logged(work, output, request, error);
}

int work_run_confined(const struct work *work, const char *const *argv, const char *const *settings,
		      const struct spawn_mount *mounts, GError **error)
{
	const struct spawn_request request = {
		.argv = argv,
		.settings = settings,
		.sandboxed = true,
		.timed = true,
		.readable = work->linked_sources,
		.mounts = mounts,
	};

	if (!work->sandboxed)
		return work_run(work, WORK_LOG, argv, settings, error);
	return run_logged(work, WORK_LOG, request, error);
}

char **work_log_lines(const struct work *work)
{
	g_autofree char *log = work_read(work, WORK_LOG);
	char **lines = g_strsplit(log ? g_strchomp(log) : "", "\n", -1);

	for (char **line = lines; *line; line++) {
		g_autofree char *raw = *line;

		*line = text_printable(raw);
	}
	return lines;
}
