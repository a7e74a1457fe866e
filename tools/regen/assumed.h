/* SPDX-License-Identifier: GPL-2.0-only */
/* Fills in and masks a profile's values, as vectors/assumed.json says. */
#ifndef DRYPMU_TOOLS_REGEN_ASSUMED_H
#define DRYPMU_TOOLS_REGEN_ASSUMED_H

#include "tools/regen/profile.h"

/* Changes each core type of each of @profiles. False if the file at @path is unusable. */
bool assumed_apply(const char *path, GPtrArray *profiles, GError **error);

#endif
