/* SPDX-License-Identifier: GPL-2.0-only */
/* read() gives the layout that was asked for, or fails for a reason that the manual names. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_READ_FORMAT_H
#define DRYPMU_CONFORMANCE_MONITORS_READ_FORMAT_H

#include "conformance/harness/opened.h"
#include "conformance/harness/reading.h"

/* What is wrong with the members and ids of a reading of @opened, or NULL. */
const char *read_format_problem(const struct harness *harness, const struct opened *opened,
				const struct reading *reading);

#endif
