/* SPDX-License-Identifier: GPL-2.0-only */
/* The one layout of a generated vector file: a step a line, wrapped at 100 columns. */
#ifndef DRYPMU_TOOLS_REGEN_FORMAT_H
#define DRYPMU_TOOLS_REGEN_FORMAT_H

#include <cJSON.h>

/* The text of a file that holds the list @cases. The caller frees it with g_free(). */
char *format_vector(const cJSON *cases);

#endif
