/* SPDX-License-Identifier: GPL-2.0-only */
/* Which CPUID leaves drypmu uses, and which of them a dump must have. */
#ifndef DRYPMU_CONFORMANCE_INPUT_DUMP_LEAVES_H
#define DRYPMU_CONFORMANCE_INPUT_DUMP_LEAVES_H

#include <glib.h>

#include "models/identity.h"

bool dump_leaf_is_used(uint32_t leaf, uint32_t subleaf);

/*
 * Adds to @kept the leaves that the CPU of @dumped really has: Intel's parts answer a leaf above
 * the maximum with an echo of another. Appends to @missing the names of those that it promises
 * and that @dumped lacks.
 */
void dump_leaves_keep(const struct dry_identity *dumped, struct dry_identity *kept,
		      GString *missing);

#endif
