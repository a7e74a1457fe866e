// SPDX-License-Identifier: GPL-2.0-only
/* Every PMU, in the order in which the suite runs their cases. */
#include <stddef.h>

#include "conformance/harness/pmu.h"

#define TABLE(ROW) ROW(pt) ROW(bts) ROW(ibs) ROW(arc) ROW(pebs) ROW(lbr) ROW(core)

#define AS_DECLARATION(id) extern const struct pmu pmu_##id;
#define AS_POINTER(id) &pmu_##id,
#define AS_STRING(id) #id,

TABLE(AS_DECLARATION)

const struct pmu *const pmus[] = { TABLE(AS_POINTER) NULL };
const char *const pmu_ids[] = { TABLE(AS_STRING) NULL };
