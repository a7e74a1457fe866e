/* SPDX-License-Identifier: GPL-2.0-only */
/* Turns the first Ctrl-C, SIGTERM or SIGHUP into a request to finish. The second one kills. */
#ifndef DRYPMU_TOOLS_EXPLORE_INTERRUPTION_H
#define DRYPMU_TOOLS_EXPLORE_INTERRUPTION_H

#include <stdbool.h>

/* One comes by itself after @seconds, unless that is 0. */
void interruption_catch(unsigned int seconds);
bool interruption_came(void);

#endif
