/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a sample that perf's core fills in, whatever the PMU. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_SAMPLE_FIELDS_H
#define DRYPMU_CONFORMANCE_MONITORS_SAMPLE_FIELDS_H

#include "conformance/harness/opened.h"
#include "conformance/harness/sample.h"

/* At the end of the interval in which it was written. */
void sample_check_fields(struct harness *harness, const struct opened *opened,
			 const struct sample *sample);

#endif
