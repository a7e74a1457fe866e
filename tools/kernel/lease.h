/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A run uses its own name for a runner, which a later build leaves alone. It holds a shared lock
 * on that file, so that other runs can tell when it may go.
 */
#ifndef DRYPMU_TOOLS_KERNEL_LEASE_H
#define DRYPMU_TOOLS_KERNEL_LEASE_H

#include "tools/kernel/work.h"

#define LEASE_DIR "runners"

/*
 * Returns the path of a copy of the built runner, and appends to @leases the descriptor that
 * keeps it there.
 */
char *lease_take(const struct work *work, GArray *leases, GError **error);

/* Removes the copies that no run holds. Returns whether that was all of them. */
bool lease_sweep(const struct work *work);

#endif
