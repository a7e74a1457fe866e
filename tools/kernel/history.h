/* SPDX-License-Identifier: GPL-2.0-only */
/* What git show and git log -p print. */
#ifndef DRYPMU_TOOLS_KERNEL_HISTORY_H
#define DRYPMU_TOOLS_KERNEL_HISTORY_H

#include <glib.h>
#include <stdbool.h>

bool history_recognise(const GString *text);

/* Appends a struct letter for each commit, oldest first. */
void history_read(GPtrArray *letters, const GString *text);

#endif
