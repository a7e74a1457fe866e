/* SPDX-License-Identifier: GPL-2.0-only */
/* vectors/assumed.json: values that the dumps lack, and features hidden for want of a model. */
#ifndef DRYPMU_CONFORMANCE_INPUT_ASSUMED_H
#define DRYPMU_CONFORMANCE_INPUT_ASSUMED_H

#include "conformance/input/shape.h"
#include "models/identity.h"

extern const struct shape shape_assumed_file;

/*
 * "assumed" entries fill in the leaves and MSRs that @identity lacks; "masked" entries change
 * those that it had. Each applies to the parts that it names, and the later of two wins. False if
 * there is no room for them.
 */
bool assumed_apply(const cJSON *table, struct dry_identity *identity);

#endif
