/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A process that kills all of the program's processes if drypmu dies, as by SIGKILL. They share
 * drypmu's process group, for the terminal's sake, or have left it, so it goes by valgrind's
 * command line, which each of them has.
 */
#ifndef DRYPMU_TOOLS_RECORD_ORPHAN_KILLER_H
#define DRYPMU_TOOLS_RECORD_ORPHAN_KILLER_H

#include <glib.h>

/* Only this recording may have @argument. Returns the new process's pid, or -1. */
pid_t orphan_killer_start(const char *argument, GError **error);
/* What outlives a recording that ends in order is left to run. */
void orphan_killer_stop(pid_t killer);

#endif
