/* SPDX-License-Identifier: GPL-2.0-only */
/* Errors that carry an exit status. */
#ifndef DRYPMU_TOOLS_UTIL_ERROR_H
#define DRYPMU_TOOLS_UTIL_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define KERNEL_ERROR (kernel_error_quark())
GQuark kernel_error_quark(void);

/* The code of a KERNEL_ERROR is the status that drypmu exits with. */
enum kernel_error {
	KERNEL_ERROR_PATCH_BREAKS_BUILD = 1,
	KERNEL_ERROR_BAD_INPUT = 2,
	KERNEL_ERROR_CANNOT_BUILD = 125,
};

/* An error of any other domain is not the kernel's fault, and becomes CANNOT_BUILD. */
void kernel_error_propagate(GError **error, const GError *cause);

/* These set @error as g_set_error() does, and are false. */
#define bad_input(error, ...) fail_with(error, KERNEL_ERROR_BAD_INPUT, __VA_ARGS__)
#define cannot_build(error, ...) fail_with(error, KERNEL_ERROR_CANNOT_BUILD, __VA_ARGS__)
#define fail_with(error, code, ...)                                  \
	({                                                           \
		g_set_error(error, KERNEL_ERROR, code, __VA_ARGS__); \
		false;                                               \
	})

#endif
