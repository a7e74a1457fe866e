/* SPDX-License-Identifier: GPL-2.0-only */
/* A folder for another mode need not unpack, configure or compile what the plain one has. */
#ifndef DRYPMU_TOOLS_KERNEL_HEAD_START_H
#define DRYPMU_TOOLS_KERNEL_HEAD_START_H

#include "tools/kernel/kernel.h"
#include "tools/kernel/work.h"

/*
 * If @work is new and the folder @plain_name is built, copies from that what suits @mode. The
 * copy may be stale, as after any earlier run.
 */
bool head_start(const struct work *work, enum kernel_mode mode, const char *plain_name,
		GError **error);

#endif
