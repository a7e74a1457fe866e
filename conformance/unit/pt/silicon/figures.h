/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_SILICON_FIGURES_H
#define DRYPMU_CONFORMANCE_UNIT_PT_SILICON_FIGURES_H

#include "conformance/unit/pt/silicon/rules.h"

/* Prints a line with the share of PAD, and the lags and gaps of the PSBs, for docs/pt-model.md. */
void figures_print(const char *name, const GArray *packets, const struct tracing *tracing);

#endif
