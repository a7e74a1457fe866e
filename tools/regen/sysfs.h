/* SPDX-License-Identifier: GPL-2.0-only */
/* Steps that say what a driver publishes. */
#ifndef DRYPMU_TOOLS_REGEN_SYSFS_H
#define DRYPMU_TOOLS_REGEN_SYSFS_H

#include <glib.h>

#include "tools/regen/draft.h"

/* Adds a sysfs step, and returns its map of files to fill in. */
cJSON *expect_folder(struct draft *draft, const char *folder);
void expect_no_folder(struct draft *draft, const char *folder);

void expect_file(cJSON *folder, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
void expect_any_file(cJSON *folder, const char *name);
void expect_no_file(cJSON *folder, const char *name);

/* A file of format/ that names the bits @mask of the config. */
void expect_term(cJSON *folder, const char *name, uint64_t mask);

/* A registered PMU, whatever else it publishes. */
void expect_pmu(struct draft *draft, const char *pmu);

#endif
