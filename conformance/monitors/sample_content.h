/* SPDX-License-Identifier: GPL-2.0-only */
/* A sample describes the code that its interrupt or its fault stopped. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_SAMPLE_CONTENT_H
#define DRYPMU_CONFORMANCE_MONITORS_SAMPLE_CONTENT_H

#include "conformance/harness/sample.h"
#include "conformance/monitors/counted.h"
#include "conformance/monitors/interrupted.h"

/* Its mode, ip, call chain and registers. */
void sample_check_code(struct harness *harness, const struct opened *opened,
		       const struct sample *sample, const struct interrupted *interrupted);
/* Those, and what is particular to a counter. */
void sample_check_content(struct harness *harness, const struct counted *counted,
			  const struct sample *sample, const struct interrupted *interrupted);

#endif
