/* SPDX-License-Identifier: GPL-2.0-only */
/* What a child sees of the environment. */
#ifndef DRYPMU_TOOLS_PROCESS_ENVIRONMENT_H
#define DRYPMU_TOOLS_PROCESS_ENVIRONMENT_H

#include "tools/process/spawn.h"

char **environment_for(const struct spawn_request *request);

#endif
