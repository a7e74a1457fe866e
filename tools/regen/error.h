/* SPDX-License-Identifier: GPL-2.0-only */
/* The errors that regen itself raises: all of them are bad input. */
#ifndef DRYPMU_TOOLS_REGEN_ERROR_H
#define DRYPMU_TOOLS_REGEN_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* Sets @error as g_set_error() does, and is false. */
#define fail(error, ...)                                                                 \
	({                                                                               \
		g_set_error(error, g_quark_from_static_string("regen"), 0, __VA_ARGS__); \
		false;                                                                   \
	})

#endif
