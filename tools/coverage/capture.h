/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_TOOLS_COVERAGE_CAPTURE_H
#define DRYPMU_TOOLS_COVERAGE_CAPTURE_H

#include "tools/spawn.h"

/*
 * Runs a program in a clean environment, and returns what it printed. If it fails, the error
 * holds what it said on stderr.
 */
char *capture(struct spawn_request request, GError **error);

#endif
