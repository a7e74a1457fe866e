/* SPDX-License-Identifier: GPL-2.0-only */
/* The ids, the task, the CPU and the time by which a record says where it comes from. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_RECORD_ORIGIN_H
#define DRYPMU_CONFORMANCE_MONITORS_RECORD_ORIGIN_H

#include "conformance/harness/opened.h"
#include "conformance/harness/record.h"

/* Both return the name of a field that is wrong, or NULL. */
/* For a record that @writer has written in the current interval. */
const char *record_origin_problem(const struct harness *harness, const struct opened *writer,
				  const struct record *record);
/* For one whose task (NULL if idle) and CPU are known. */
const char *record_origin_differs(const struct sample *origin, const struct task *task,
				  unsigned int cpu);

#endif
