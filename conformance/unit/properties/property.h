/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A property is a loop test whose index is the seed. DRYPMU_SEEDS=17 runs that seed alone, and
 * DRYPMU_SEEDS=0-999 those. CK_RUN_CASE picks one property by its name.
 */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_PROPERTY_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_PROPERTY_H

#include "conformance/input/profile.h"
#include "conformance/unit/test.h"

/* As TEST(), for @seeds seeds unless the environment says otherwise. */
#define PROPERTY(name, seeds) TEST_ADDED_BY(name, property_add(&name##_test, seeds))
void property_add(const TTest *test, int seeds);

/* A whole property that only makes @call, so that a check can be listed for each block. */
#define PROPERTY_OF(name, seeds, call) \
	PROPERTY(name, seeds)          \
	{                              \
		call;                  \
	}                              \
	_Static_assert((seeds) > 0, #name " has no seeds")

/* Those of vectors/cpus/, and a Zen 5 with IBS's second control MSRs; NULL past the last. */
const struct profile *property_profile(unsigned int index);

#define for_each_profile(profile) \
	for (unsigned int index_ = 0; ((profile) = property_profile(index_)); index_++)

#endif
