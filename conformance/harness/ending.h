/* SPDX-License-Identifier: GPL-2.0-only */
/* How a runner's processes end, and what then becomes of their gcov counts. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_ENDING_H
#define DRYPMU_CONFORMANCE_HARNESS_ENDING_H

#include <stdbool.h>

/* The kernel's counts are saved only below the folder that this variable names. */
#define ENDING_FOLDER "GCOV_PREFIX"
/* If this one is set too, each case has a folder in there: its id, escaped as in a URI. */
#define ENDING_BY_CASE "DRYPMU_COUNT_BY_CASE"

/* Says that this process is about to run the kernel for the case @id. */
void ending_count_kernel(const char *id);

bool ending_saves_counts(void);

/* In place of exit(), which would write counts beside the objects in the cache. */
_Noreturn void ending_exit(int status);

/* Ends the process of a case, however it went. May be called from a signal handler. */
_Noreturn void case_end(void);
/* Has case_end() call @function first. There is room for one. */
void case_before_end(void (*function)(void));
/* Calls that function, for a case that ends while its process goes on. */
void ending_run_hook(void);

/* In a fork of a case: drops the gcov counts and the end hook, which belong to the parent. */
void ending_begin_fork(void);

#endif
