/* SPDX-License-Identifier: GPL-2.0-only */
/* The four drivers, by the units that their cases' ids start with. */
#ifndef DRYPMU_TOOLS_MUTATE_DRIVER_H
#define DRYPMU_TOOLS_MUTATE_DRIVER_H

/* NULL-ended. */
extern const char *const driver_units[];

/* The path in the kernel tree if @word is one of those, or else @word itself. */
const char *driver_path(const char *word);
/* NULL if @path is none of the four. */
const char *driver_unit(const char *path);

#endif
