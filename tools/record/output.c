// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define MODE 0600

static bool fail(const char *path, GQuark domain, GError **error)
{
	g_set_error(error, domain, 0, "cannot write %s: %s", path, g_strerror(errno));
	return false;
}

/* A new name in the folder of @path, which is short enough however long that of @path is. */
static char *name_beside(const char *path, const char *suffix)
{
	g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
	g_autofree char *real = realpath(folder, NULL);
	g_autofree char *made = g_strdup_printf("%.200s%s%08x", name, suffix, g_random_int());

	return g_build_filename(real ? real : folder, made, NULL);
}

static int open_nameless(const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path), *name = name_beside(path, ".");
	int fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, MODE);

	if (fd >= 0 || errno != EOPNOTSUPP)
		return fd;
	fd = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, MODE);
	if (fd >= 0)
		unlink(name);
	return fd;
}

static bool copy_to(int fd, const char *path)
{
	const int copy = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, MODE);
	off_t offset = 0;
	ssize_t size;

	if (copy < 0)
		return false;
	while ((size = sendfile(copy, fd, &offset, G_MAXINT)) > 0)
		continue;
	if (close(copy) == 0 && size == 0)
		return true;
	unlink(path);
	return false;
}

/* Never replaces a file. Without O_TMPFILE, as on NFS, the file is unlinked and must be copied. */
static bool give_name(int fd, const char *path)
{
	g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);

	return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 || copy_to(fd, path);
}

static bool has_contents(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && status.st_size;
}

/* perf moves a link to FILE.old as it does a file, and writes through one that leads to nothing. */
static char *destination_of(const char *path)
{
	g_autofree char *target = has_contents(path) ? NULL : g_file_read_link(path, NULL);
	g_autofree char *folder = g_path_get_dirname(path), *next = NULL;

	if (!target)
		return g_strdup(path);
	next = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
	return destination_of(next);
}

static bool is_same_file(const struct stat *one, const struct stat *other)
{
	return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* What would be lost if the regular file at @path were replaced, or NULL. */
static const char *obstacle_to_replacing(const char *path, const struct stat *file)
{
	g_autofree char *old = g_strconcat(path, ".old", NULL);
	struct stat other;

	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (fstat(fd, &other) == 0 && is_same_file(file, &other))
			return "the program's output goes there";
	if (!file->st_size)
		return NULL;
	if (lstat(old, &other) != 0)
		return errno == ENOENT ? NULL : "its name is too long to add .old";
	if (S_ISDIR(other.st_mode))
		return "a folder has its name with .old, so it cannot be moved there";
	if (is_same_file(file, &other) && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
		return "it is a link to the .old file that it would replace";
	return NULL;
}

static bool open_files(struct record_output *output, const char *path)
{
	output->path = destination_of(path);
	output->jit_path = name_beside(output->path, ".jit-");
	output->fd = open_nameless(output->path);
	if (output->fd >= 0)
		output->jit_fd = open_nameless(output->path);
	return output->jit_fd >= 0;
}

static bool open_device(struct record_output *output, const char *path, mode_t mode)
{
	errno = ESPIPE;
	if (S_ISCHR(mode) || S_ISDIR(mode))
		output->fd = open(path, O_WRONLY | O_CLOEXEC);
	if (output->fd >= 0)
		output->jit_fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
	return output->jit_fd >= 0;
}

bool record_output_open(struct record_output *output, const char *path, GError **error)
{
	struct stat status;
	bool opened;

	*output = (struct record_output){ .fd = -1, .jit_fd = -1 };
	if (stat(path, &status) != 0) {
		opened = errno == ENOENT && *path && open_files(output, path);
	} else if (S_ISREG(status.st_mode)) {
		const char *obstacle = obstacle_to_replacing(path, &status);

		if (obstacle)
			return input_fail(error, "cannot write %s: %s", path, obstacle);
		opened = open_files(output, path);
	} else {
		opened = open_device(output, path, status.st_mode);
	}
	return opened || fail(path, errno == ENOSPC ? G_FILE_ERROR : INPUT_ERROR, error);
}

bool record_output_has_jit(const struct record_output *output)
{
	return lseek(output->jit_fd, 0, SEEK_END) > 0;
}

bool record_output_keep(const struct record_output *output, GError **error)
{
	g_autofree char *old = NULL, *whole = NULL;

	if (!output->path)
		return true;
	old = g_strconcat(output->path, ".old", NULL);
	whole = name_beside(output->path, ".");
	if (record_output_has_jit(output) && !give_name(output->jit_fd, output->jit_path))
		return fail(output->jit_path, G_FILE_ERROR, error);
	if (!give_name(output->fd, whole))
		return fail(output->path, G_FILE_ERROR, error);
	if (has_contents(output->path) && rename(output->path, old) != 0)
		g_set_error(error, G_FILE_ERROR, 0, "cannot move %s to %s: %s; the recording is %s",
			    output->path, old, g_strerror(errno), whole);
	else if (rename(whole, output->path) != 0)
		g_set_error(error, G_FILE_ERROR, 0, "cannot write %s: %s; the recording is %s",
			    output->path, g_strerror(errno), whole);
	else
		return true;
	return false;
}

void record_output_close(struct record_output *output)
{
	if (output->fd >= 0)
		close(output->fd);
	if (output->jit_fd >= 0)
		close(output->jit_fd);
	g_free(output->path);
	g_free(output->jit_path);
}
