/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_RUNNER_ENDING_H
#define DRYPMU_CONFORMANCE_RUNNER_ENDING_H

/* Ends the process of a case, however it went. May be called from a signal handler. */
_Noreturn void case_end(void);

#endif
