/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a program that talks to the user. */
#ifndef DRYPMU_TOOLS_RUN_CONSOLE_H
#define DRYPMU_TOOLS_RUN_CONSOLE_H

#include "tools/process/spawn.h"

/*
 * As spawn_run(), but the program reads drypmu's input. If that is a terminal, it gets one of its
 * own: there Ctrl-C reaches it, and sandboxed code cannot type into the user's shell.
 */
int console_run(struct spawn_request request, GError **error);

#endif
