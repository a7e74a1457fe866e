/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A process that kills the recorded program and its children if drypmu dies, even of SIGKILL. It
 * cannot kill a process group: they share drypmu's so that they can use the terminal, or have left
 * it. So it looks in /proc for an argument of valgrind's, which each of them has.
 */
#ifndef DRYPMU_TOOLS_RECORD_ORPHAN_KILLER_H
#define DRYPMU_TOOLS_RECORD_ORPHAN_KILLER_H

#include <glib.h>

/* Only this recording may have @argument. Returns the new process's pid, or -1. */
pid_t orphan_killer_start(const char *argument, GError **error);
/* After a recording that ends normally, the program's remaining processes are left running. */
void orphan_killer_stop(pid_t killer);

#endif
