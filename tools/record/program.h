/* SPDX-License-Identifier: GPL-2.0-only */
/* The program to record, and its start under valgrind with the tracer. */
#ifndef DRYPMU_TOOLS_RECORD_PROGRAM_H
#define DRYPMU_TOOLS_RECORD_PROGRAM_H

#include <signal.h>

#include "conformance/input/json.h"

/* Its codes are exit statuses, as a shell has them. */
#define PROGRAM_ERROR (program_error_quark())
GQuark program_error_quark(void);

/* Starts out zeroed. */
struct program {
	char **argv; /* not freed */
	char *path;
	char *valgrind;
	char *tracer;
};

/* Finds all that is needed, and refuses a program that cannot be traced. */
bool program_find(struct program *program, char **argv, GError **error);
void program_clear(struct program *program);

/* An argument of valgrind's that identifies the processes that write to the pipe @stream_fd. */
char *program_mark(int stream_fd);

/*
 * Starts it in the foreground, with our descriptors and the signal @mask. It writes to the pipe
 * @stream_fd. Returns its pid, or -1.
 */
pid_t program_start(const struct program *program, int stream_fd, bool details,
		    const sigset_t *mask, GError **error);

#endif
