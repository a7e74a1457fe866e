// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/ending.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only a runner that counts lines has it. */
__attribute__((weak)) void __gcov_dump(void); /* NOLINT(bugprone-reserved-identifier) */

void case_end(void)
{
	if (__gcov_dump && getenv("GCOV_PREFIX"))
		__gcov_dump();
	fflush(NULL);
	_exit(EXIT_SUCCESS);
}
