// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/circumstance.h"

#include <string.h>

_Static_assert(CIRCUMSTANCE_COUNT <= 128, "a circumstance_set has no more bits");

#define AS_NAME(name, meaning) #name,

const char *const circumstance_names[] = { CIRCUMSTANCES(AS_NAME) NULL };

circumstance_set circumstance_named(const char *name)
{
	for (unsigned int i = 0; i < CIRCUMSTANCE_COUNT; i++)
		if (strcmp(circumstance_names[i], name) == 0)
			return (circumstance_set)1 << i;
	return 0;
}
