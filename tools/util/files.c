// SPDX-License-Identifier: GPL-2.0-only
#include "tools/util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

bool files_fail(GError **error, const char *action, const char *path)
{
	int reason = errno;

	g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(reason), "cannot %s %s: %s",
		    action, path, g_strerror(reason));
	return false;
}

bool files_make_directory(const char *path, GError **error)
{
	return !g_mkdir_with_parents(path, 0755) || files_fail(error, "create", path);
}

GString *files_read(const char *path, GError **error)
{
	g_autofree char *contents = NULL;
	size_t size;

	if (!g_file_get_contents(path, &contents, &size, error))
		return NULL;
	return g_string_new_len(contents, (gssize)size);
}

bool files_write(const char *path, const char *data, size_t size, int mode, GError **error)
{
	/* In this mode, GLib 2.74 does not truncate a file that exists. */
	return files_remove(path, error) &&
	       g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_NONE, mode, error);
}

GPtrArray *files_names_in(const char *directory)
{
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
	const char *name;

	while (listing && (name = g_dir_read_name(listing)))
		g_ptr_array_add(names, g_strdup(name));
	return names;
}

bool files_remove(const char *path, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;

	if (!unlink(path) || errno == ENOENT || errno == ENOTDIR)
		return true;
	if (errno != EISDIR)
		return files_fail(error, "remove", path);

	/* A tarball may hold read-only directories. */
	chmod(path, 0700);
	names = files_names_in(path);
	for (unsigned int i = 0; i < names->len; i++) {
		g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);

		if (!files_remove(inner, error))
			return false;
	}
	return !rmdir(path) || files_fail(error, "remove", path);
}

bool files_keep_plain(const char *directory, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;
	struct stat status;

	if (lstat(directory, &status))
		return errno == ENOENT || files_fail(error, "read", directory);
	if (!S_ISDIR(status.st_mode))
		return S_ISREG(status.st_mode) || files_remove(directory, error);

	/* A directory that cannot be listed could hide a link. */
	if ((status.st_mode & S_IRWXU) != S_IRWXU && chmod(directory, 0755))
		return files_fail(error, "read", directory);
	names = files_names_in(directory);
	for (unsigned int i = 0; i < names->len; i++) {
		g_autofree char *inner = g_build_filename(directory, names->pdata[i], NULL);

		if (!files_keep_plain(inner, error))
			return false;
	}
	return true;
}

static void collect(GPtrArray *paths, const char *top, const char *relative)
{
	g_autofree char *directory = g_build_filename(top, relative, NULL);
	g_autoptr(GPtrArray) names = files_names_in(directory);

	for (unsigned int i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(relative, names->pdata[i], NULL);
		g_autofree char *absolute = g_build_filename(top, path, NULL);
		struct stat status;

		if (!lstat(absolute, &status) && S_ISDIR(status.st_mode))
			collect(paths, top, path);
		else
			g_ptr_array_add(paths, g_steal_pointer(&path));
	}
}

GPtrArray *files_below(const char *directory)
{
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

	collect(paths, directory, "");
	return paths;
}

bool files_freshen(const char *path, GError **error)
{
	struct timespec times[2];

	clock_gettime(CLOCK_REALTIME, &times[0]);
	times[1] = times[0];
	return !utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) ||
	       files_fail(error, "touch", path);
}

guint64 files_fingerprint(const struct stat *status)
{
	const guint64 fields[] = {
		status->st_ino,		 status->st_mode,	  status->st_size,
		status->st_mtim.tv_sec,	 status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
		status->st_ctim.tv_nsec,
	};
	guint64 hash = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
		hash = (hash ^ fields[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
		hash ^= hash >> 32;
	}
	return hash ? hash : 1;
}

bool files_write_with_parents(const char *path, const char *data, size_t size, int mode,
			      GError **error)
{
	g_autofree char *parent = g_path_get_dirname(path);

	return files_make_directory(parent, error) && files_write(path, data, size, mode, error);
}

bool files_read_fd(int fd, GString *bytes, size_t limit)
{
	char block[BUFSIZ];
	ssize_t size = 0;

	while (bytes->len <= limit &&
	       (size = TEMP_FAILURE_RETRY(read(fd, block, sizeof(block)))) > 0)
		g_string_append_len(bytes, block, size);
	return size >= 0;
}

int files_in_memory(const GString *contents)
{
	const int fd = memfd_create("drypmu", MFD_CLOEXEC);

	if (fd < 0 || !contents ||
	    pwrite(fd, contents->str, contents->len, 0) == (ssize_t)contents->len)
		return fd;
	close(fd);
	return -1;
}

bool files_is_within(const char *path, const char *folder)
{
	const size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);

	return !strncmp(path, folder, length) && (!path[length] || path[length] == '/');
}
