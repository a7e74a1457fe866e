/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_RUNNER_ENDING_H
#define DRYPMU_CONFORMANCE_RUNNER_ENDING_H

/* Ends the process of a case, however it went. May be called from a signal handler. */
_Noreturn void case_end(void);
/* Has case_end() call @function first. There is room for one. */
void case_before_end(void (*function)(void));

#endif
