/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a program for what it prints. */
#ifndef DRYPMU_TOOLS_PROCESS_OUTPUT_H
#define DRYPMU_TOOLS_PROCESS_OUTPUT_H

#include "tools/process/spawn.h"

/*
 * Returns the standard output of a program that is given @input, which may be NULL. If it exits
 * with an error, that is a KERNEL_ERROR_BAD_INPUT in the program's own words.
 */
GString *output_of(const struct spawn_request *request, const GString *input, GError **error);

/* What a program prints in a clean environment. If it fails, the user's input is not to blame. */
char *capture(struct spawn_request request, GError **error);

#endif
