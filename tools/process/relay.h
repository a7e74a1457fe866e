/* SPDX-License-Identifier: GPL-2.0-only */
/* Copies a sandboxed child's output, so that it gets no descriptor for our terminal or log file. */
#ifndef DRYPMU_TOOLS_PROCESS_RELAY_H
#define DRYPMU_TOOLS_PROCESS_RELAY_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#include "tools/process/watchdog.h"

/* Unless @fd is set, sets it to a pipe that leads to @to, as far as @watchdog allows. */
bool relay_start(GThread **thread, int *fd, FILE *to, struct watchdog *watchdog, GError **error);

/* Waits until that pipe is closed. @thread may be NULL. */
void relay_end(GThread *thread);

#endif
