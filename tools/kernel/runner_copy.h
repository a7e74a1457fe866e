/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A run executes a copy of the runner, which a later build does not overwrite. It holds a shared
 * lock on the copy, so that other runs do not remove it.
 */
#ifndef DRYPMU_TOOLS_KERNEL_RUNNER_COPY_H
#define DRYPMU_TOOLS_KERNEL_RUNNER_COPY_H

#include "tools/kernel/work.h"

#define RUNNERS_DIR "runners"

/*
 * Returns the path of a copy of the built runner, and appends to @runner_fds the descriptor that
 * keeps it there.
 */
char *runner_copy_open(const struct work *work, GArray *runner_fds, GError **error);

/* Removes the copies that no run holds. Returns whether that was all of them. */
bool runner_copies_prune(const struct work *work);

#endif
