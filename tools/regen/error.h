/* SPDX-License-Identifier: GPL-2.0-only */
/* The errors that regen itself raises: all of them are bad input. */
#ifndef DRYPMU_TOOLS_REGEN_ERROR_H
#define DRYPMU_TOOLS_REGEN_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* Sets @error and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
