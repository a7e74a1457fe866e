// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/ending.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <glib.h>

/* Weak, because only a build with coverage has them. */
#ifndef DRYPMU_OWN_COVERAGE
__attribute__((weak))
#endif
void __gcov_dump(void); /* NOLINT(bugprone-reserved-identifier) */
__attribute__((weak)) void __gcov_reset(void); /* NOLINT(bugprone-reserved-identifier) */

/* From driver/modes/coverage.mk. Only its address means anything. */
__attribute__((weak)) extern const char kernel_counts_lines[];

static bool counting_kernel;
static void (*end_hook)(void);

static void save_counts(void)
{
	void (*volatile dump)(void) = __gcov_dump;

	if (dump && (counting_kernel || !kernel_counts_lines))
		dump();
}

static void save_and_die(int signal)
{
	save_counts();
	raise(signal);
}

void ending_count_kernel(const char *id)
{
	const struct sigaction action = {
		.sa_handler = save_and_die,
		.sa_flags = SA_ONSTACK | SA_RESETHAND,
	};
	const char *folder = getenv(ENDING_FOLDER);

	if (!folder || !kernel_counts_lines)
		return;
	if (getenv(ENDING_BY_CASE)) {
		g_autofree char *name = g_uri_escape_string(id, NULL, false);
		g_autofree char *own_folder = g_build_filename(folder, name, NULL);

		setenv(ENDING_FOLDER, own_folder, true);
	}
	counting_kernel = true;
	/* The shim catches the kernel's crashes, but not these. */
	sigaction(SIGXCPU, &action, NULL);
	sigaction(SIGABRT, &action, NULL);
}

void ending_begin_fork(void)
{
	if (__gcov_reset)
		__gcov_reset();
	end_hook = NULL;
}

void ending_exit(int status)
{
	save_counts();
	fflush(NULL);
	_exit(status);
}

void case_before_end(void (*function)(void))
{
	end_hook = function;
}

bool ending_saves_counts(void)
{
	void (*volatile dump)(void) = __gcov_dump;

	return dump;
}

void ending_run_hook(void)
{
	if (end_hook)
		end_hook();
}

void case_end(void)
{
	ending_run_hook();
	ending_exit(EXIT_SUCCESS);
}
