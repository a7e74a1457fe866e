// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/ending.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only a runner that counts lines has it. */
__attribute__((weak)) void __gcov_dump(void); /* NOLINT(bugprone-reserved-identifier) */

static void (*last_words)(void);

void case_before_end(void (*function)(void))
{
	last_words = function;
}

void case_end(void)
{
	if (last_words)
		last_words();
	if (__gcov_dump && getenv("GCOV_PREFIX"))
		__gcov_dump();
	fflush(NULL);
	_exit(EXIT_SUCCESS);
}
