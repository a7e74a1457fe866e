/* SPDX-License-Identifier: GPL-2.0-only */
/* What a precise sample says of a load or a store. */
#ifndef DRYPMU_CONFORMANCE_PMUS_PEBS_MEMORY_H
#define DRYPMU_CONFORMANCE_PMUS_PEBS_MEMORY_H

#include "conformance/pmus/pebs/content.h"

/* Returns what is wrong with its address, weight or data source, or NULL. */
const char *pebs_memory_problem(const struct harness *harness, const struct opened *opened,
				const struct sample *sample, const struct taken *taken);

#endif
