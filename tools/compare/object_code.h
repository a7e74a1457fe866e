/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether two builds have the same object code. */
#ifndef DRYPMU_TOOLS_COMPARE_OBJECT_CODE_H
#define DRYPMU_TOOLS_COMPARE_OBJECT_CODE_H

#include <glib.h>
#include <stdbool.h>

/* Compares all that two runners load. Symbols and debugging information play no part. */
bool object_code_compare(const char *runner, const char *other, bool *same, GError **error);

#endif
