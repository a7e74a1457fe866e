/* SPDX-License-Identifier: GPL-2.0-only */
/* A CPU from a raw dump: the output of `cpuid -r`, or the text of AIDA64. */
#ifndef DRYPMU_CONFORMANCE_INPUT_DUMP_H
#define DRYPMU_CONFORMANCE_INPUT_DUMP_H

#include <glib.h>

#include "models/identity.h"

/*
 * Fills in the leaves and MSRs of two empty identities from @text, the content of @path. They are
 * the same unless the dump has two core types. Errors are INPUT_ERRORs.
 */
bool dump_read(const char *path, GString *text, struct dry_identity core_types[2], GError **error);

#endif
