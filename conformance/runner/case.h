/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs one case on one CPU profile. It needs memory that no other case has used. */
#ifndef DRYPMU_CONFORMANCE_RUNNER_CASE_H
#define DRYPMU_CONFORMANCE_RUNNER_CASE_H

#include "conformance/protocol/job.h"

struct linux_interface;

/*
 * @kernel is NULL for a register case. @report may be called from a signal handler, once a
 * driver has crashed. A case that ends early exits with status 0 instead of returning.
 */
void case_run(const struct job *job, const struct linux_interface *kernel,
	      void (*report)(const struct message *message));

#endif
