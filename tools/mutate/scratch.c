// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/kernel/files.h"

#define MAX_RUNS 1000
/* A build that is being killed may still add a file. */
#define REMOVAL_TRIES 50
#define REMOVAL_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

/* The first that no other run has. So one that a power cut has left is used, and removed. */
static struct work *open_unused(GError **error)
{
	struct work *work = NULL;

	for (unsigned int i = 0; !work && i < MAX_RUNS; i++) {
		g_autofree char *name = g_strdup_printf("mutate-%u", i);

		work = work_try_open(name);
	}
	return work ? work : work_open("mutate-0", error);
}

static bool empty(const struct work *work, GError **error)
{
	g_autoptr(GPtrArray) names = files_names_in(work->dir);

	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = work_path(work, names->pdata[i]);

		if (!g_str_equal(names->pdata[i], WORK_LOCK) && !files_remove(path, error))
			return false;
	}
	return true;
}

/* It keeps the lock, and no other descriptor: a pipe's reader must not wait for it. */
static G_NORETURN void clean_up_after(const struct work *work, int lifeline)
{
	g_autofree char *lock = work_path(work, WORK_LOCK);
	char byte;

	setsid();
	dup2(lifeline, STDIN_FILENO);
	dup2(work->lock_fd, STDOUT_FILENO);
	closefrom(STDERR_FILENO);
	while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
		continue;
	for (unsigned int i = 0; i < REMOVAL_TRIES && !empty(work, NULL); i++)
		g_usleep(REMOVAL_INTERVAL);
	unlink(lock);
	rmdir(work->dir);
	_exit(0);
}

struct scratch *scratch_new(GError **error)
{
	g_autoptr(Work) work = open_unused(error);
	struct scratch scratch;
	int ends[2];

	if (!work || !empty(work, error) || !g_unix_open_pipe(ends, FD_CLOEXEC, error))
		return NULL;
	scratch.janitor = fork();
	if (scratch.janitor < 0) {
		files_fail(error, "start a process to remove", work->dir);
		close(ends[0]);
		close(ends[1]);
		return NULL;
	}
	if (!scratch.janitor)
		clean_up_after(work, ends[0]);
	close(ends[0]);
	g_setenv("TMPDIR", work->dir, true);
	scratch.lifeline = ends[1];
	scratch.work = g_steal_pointer(&work);
	return g_memdup2(&scratch, sizeof(scratch));
}

void scratch_free(struct scratch *scratch)
{
	if (!scratch)
		return;
	close(scratch->lifeline);
	while (waitpid(scratch->janitor, NULL, 0) < 0 && errno == EINTR)
		continue;
	work_close(scratch->work);
	g_free(scratch);
}
