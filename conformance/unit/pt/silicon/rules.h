/* SPDX-License-Identifier: GPL-2.0-only */
/* The PT-SIL rules as one checker, for recordings of big cores and for the model's traces alike. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_SILICON_RULES_H
#define DRYPMU_CONFORMANCE_UNIT_PT_SILICON_RULES_H

#include "conformance/unit/pt/silicon/packets.h"

/* How a trace was taken. It has BranchEn, and runs from a first enable to a disable. */
struct tracing {
	size_t psb_period;
	/* TSC ticks for each crystal tick, as leaf 15H gives them. */
	uint32_t tsc_numerator;
	uint32_t tsc_denominator;
	bool every_cyc;	 /* CYCEn without a threshold */
	bool unfiltered; /* every ring, space and address, so a PGD is a disable */
};

/* A line "ID: ..." for each rule that @packets break, or an empty string. The caller frees it. */
char *silicon_check(const GArray *packets, const struct tracing *tracing);

/* The id of each row of the checker; NULL past the last. */
const char *silicon_rule(size_t index);

/* PT-SIL-15, for one TMA. */
bool silicon_tma_fits(const struct packet *tma, const struct tracing *tracing);

#endif
