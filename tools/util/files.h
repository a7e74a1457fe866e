/* SPDX-License-Identifier: GPL-2.0-only */
/* File operations that GLib lacks. */
#ifndef DRYPMU_TOOLS_UTIL_FILES_H
#define DRYPMU_TOOLS_UTIL_FILES_H

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

/* Sets "cannot @action @path: REASON" from errno, and returns false. */
bool files_fail(GError **error, const char *action, const char *path);

bool files_make_directory(const char *path, GError **error);

GString *files_read(const char *path, GError **error);

/* Puts a new file in the place of whatever was there. It is neither atomic nor synced. */
bool files_write(const char *path, const char *data, size_t size, int mode, GError **error);
bool files_write_with_parents(const char *path, const char *data, size_t size, int mode,
			      GError **error);
/* Appends to @bytes until @fd ends or @bytes is longer than @limit. Sets errno if it fails. */
bool files_read_fd(int fd, GString *bytes, size_t limit);
/* A descriptor for a new file in memory that holds @contents, which may be NULL; or -1. */
int files_in_memory(const GString *contents);
/* Whether @path is @folder or lies below it, going by the names alone. */
bool files_is_within(const char *path, const char *folder);

/* Removes a file, or a directory with all in it. It need not exist. Follows no symbolic link. */
bool files_remove(const char *path, GError **error);

/* Removes all below a directory that is not a plain file or a directory: links, FIFOs, sockets. */
bool files_keep_plain(const char *directory, GError **error);

/* The names in a directory. There are none if it cannot be read. */
GPtrArray *files_names_in(const char *directory);

/* The paths of everything below a directory but directories, relative to it. */
GPtrArray *files_below(const char *directory);

/* Makes a file newer than anything built so far, even within this tick of the file clock. */
bool files_freshen(const char *path, GError **error);

/* A number other than 0 that changes when the file is written, replaced or given another mtime. */
guint64 files_fingerprint(const struct stat *status);

#endif
