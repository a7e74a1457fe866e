/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_TOOLS_LAUNCHER_H
#define DRYPMU_TOOLS_LAUNCHER_H

#include "conformance/runner/pool.h"

/* Starts runners through spawn_start(). */
extern const struct launcher spawn_launcher;

#endif
