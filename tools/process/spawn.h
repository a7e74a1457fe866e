/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Every build step and every runner starts through spawn_start().
 *
 * A child and all that it starts share a process group, which is killed when the child has been
 * waited for or when drypmu ends in any way, Ctrl-C and SIGKILL included. That group is in the
 * background, so it cannot read from the terminal.
 */
#ifndef DRYPMU_TOOLS_PROCESS_SPAWN_H
#define DRYPMU_TOOLS_PROCESS_SPAWN_H

#include <glib.h>
#include <stdbool.h>

#include "tools/process/limit.h"

/* In a sandbox, the folder @from appears at @to. Both are real paths. */
struct spawn_mount {
	const char *from;
	const char *to;
	bool writable;
};

/* All but argv may be left zero. */
struct spawn_request {
	const char *const *argv; /* argv[0] is looked up in PATH */
	const char *directory;

	/* Pass on only what finds programs and temporary space, and set LC_ALL=C. */
	bool clean_environment;
	const char *const *settings; /* more NAME=value strings, up to a NULL */

	/*
	 * Under bubblewrap: no network, a clean environment, and nothing writable but the folder
	 * @writable, if any. Of the user's files it sees only its program, @directory and
	 * @readable. Our stdout and stderr get its output without control characters. What it
	 * writes may be links or FIFOs: see files_keep_plain(). The limits of limit.h hold, but
	 * those on time only if it is @timed.
	 */
	bool sandboxed;
	bool timed;
	const char *readable;
	const char *writable;
	const struct spawn_mount *mounts; /* on top of all that, up to a zeroed one */

	int stdin_fd;  /* 0: /dev/null */
	int stdout_fd; /* 0: ours */
	int stderr_fd; /* 0: ours */

	/* The child gets these as descriptors 3, 4 and so on. All others are closed. */
	const int *extra_fds;
	unsigned int extra_fd_count;
};

struct spawn_child;

/* If the program is missing, the error says what to install. */
struct spawn_child *spawn_start(const struct spawn_request *request, GError **error);

/* Checks usage that the caller measured. If false, call spawn_kill() and spawn_finish(). */
bool spawn_allows(struct spawn_child *child, const struct amounts *used);

/* Kills the child and all that it started. It must still be waited for. */
void spawn_kill(struct spawn_child *child);

/*
 * Returns the status as waitpid() gives it, or -1 with @error set if the sandbox went past
 * a limit. Frees @child. Keeps the progress line ticking.
 */
int spawn_finish(struct spawn_child *child, GError **error);

/* Likewise, but it prints that error, and returns the status of a child that was killed. */
int spawn_wait(struct spawn_child *child);

/* Starts and waits. Returns the status as waitpid() gives it, or -1 with @error set. */
int spawn_run(const struct spawn_request *request, GError **error);

/* For a program that a child will start: fails as spawn_start() would if it is missing. */
bool spawn_require(const char *program, GError **error);

#endif
