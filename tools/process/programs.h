/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds a program, or says which package has it. */
#ifndef DRYPMU_TOOLS_PROCESS_PROGRAMS_H
#define DRYPMU_TOOLS_PROCESS_PROGRAMS_H

#include <glib.h>

/* Returns an absolute path, which stays right in a child's directory. */
char *programs_find(const char *program, GError **error);

#endif
