/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether the sandbox works on this machine. */
#ifndef DRYPMU_TOOLS_KERNEL_SANDBOX_CHECK_H
#define DRYPMU_TOOLS_KERNEL_SANDBOX_CHECK_H

#include <glib.h>
#include <stdbool.h>

/* Tries it. The error gives the likely cause, and asks for --no-sandbox. */
bool sandbox_check(GError **error);

#endif
