/* SPDX-License-Identifier: GPL-2.0-only */
/* vectors/errata.json: which parts have which errata. No dump tells that. */
#ifndef DRYPMU_CONFORMANCE_INPUT_ERRATA_H
#define DRYPMU_CONFORMANCE_INPUT_ERRATA_H

#include "conformance/input/shape.h"
#include "models/identity.h"

extern const struct shape shape_errata_file;

/* Gives @identity the errata that @table has for its vendor, family and model, and no others. */
void errata_apply(const cJSON *table, struct dry_identity *identity);

#endif
