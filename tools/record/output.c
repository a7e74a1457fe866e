// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const char *path, GQuark domain, GError **error)
{
	g_set_error(error, domain, 0, "cannot write %s: %s", path, g_strerror(errno));
	return false;
}

bool record_output_open(struct record_output *output, const char *path, GError **error)
{
	char *real = realpath(path, NULL);
	struct stat status;

	*output = (struct record_output){ -1, real ? real : g_strdup(path), NULL };
	if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
		output->temporary = g_strconcat(output->path, ".XXXXXX", NULL);
		output->fd =
			*path ? g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, 0600) : -1;
	} else if (S_ISCHR(status.st_mode) || S_ISDIR(status.st_mode)) {
		output->fd = open(path, O_WRONLY | O_CLOEXEC);
	} else {
		errno = ESPIPE;
	}
	return output->fd >= 0 || fail(path, errno == ENOSPC ? G_FILE_ERROR : INPUT_ERROR, error);
}

bool record_output_keep(struct record_output *output, GError **error)
{
	g_autofree char *old = g_strconcat(output->path, ".old", NULL);
	bool had_one;

	if (!output->temporary)
		return true;
	had_one = rename(output->path, old) == 0;
	if (rename(output->temporary, output->path) != 0) {
		fail(output->path, G_FILE_ERROR, error);
		if (had_one)
			rename(old, output->path);
		return false;
	}
	g_free(g_steal_pointer(&output->temporary));
	return true;
}

void record_output_close(struct record_output *output)
{
	if (output->fd >= 0 && output->temporary)
		unlink(output->temporary);
	if (output->fd >= 0)
		close(output->fd);
	g_free(output->temporary);
	g_free(output->path);
}
