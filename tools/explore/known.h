/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Recognises known findings in cases that they do not list. Their symptoms are too loose for that,
 * so a finding's own cases are run, and tell how it first shows on this kernel.
 */
#ifndef DRYPMU_TOOLS_EXPLORE_KNOWN_H
#define DRYPMU_TOOLS_EXPLORE_KNOWN_H

#include "conformance/input/catalog.h"
#include "tools/explore/lab.h"

struct known;

/* @trials are the whole suite's. @lab runs the kernel without patches, which is @release. */
struct known *known_new(const GArray *findings, const GArray *trials, struct lab *lab,
			const char *release);
void known_free(struct known *known);

/* The finding that shows as @complaint in a case like @sketch, or NULL. */
const struct finding *known_finding(struct known *known, const struct sketch *sketch,
				    const struct complaint *complaint);
/* Is @complaint among the symptoms of @finding, first or not? */
bool known_symptom(const struct finding *finding, const struct complaint *complaint);

#endif
