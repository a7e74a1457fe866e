/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a sandboxed child can see. Its root is empty but for the system's programs and libraries,
 * the toolchain, drypmu's cache and what the request names. Read-only is not enough: a socket can
 * be connected to through such a mount, and sockets can lie anywhere.
 */
#ifndef DRYPMU_TOOLS_PROCESS_SANDBOX_H
#define DRYPMU_TOOLS_PROCESS_SANDBOX_H

#include "tools/process/spawn.h"

#define SANDBOX_PROGRAM "bwrap"

/* Private, and gone with the sandbox. It serves as the home directory too. */
#define SANDBOX_TMP "/tmp"

/* The command that runs @program for @request. It writes JSON about the sandbox to @info_fd. */
char **sandbox_command(const struct spawn_request *request, const char *program, int info_fd);

/*
 * Returns a new descriptor to pass in for @fd, or -1. Through /proc, a child can open a file again
 * for writing and go anywhere from a directory: so a file to be read is copied, and a directory is
 * refused.
 */
int sandbox_admit(int fd, GError **error);

/* Reads the JSON to its end. Returns a pidfd for the last process to end inside, or -1. */
int sandbox_watch(int info_fd);

/* Kills what is left inside, waits until it is gone, and closes @pidfd. */
void sandbox_end(int pidfd);

#endif
