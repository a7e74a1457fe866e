// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/tests/kernel/fixture.h"
#include "tools/util/progress.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define LONG_ENOUGH_TO_SHOW (400 * G_TIME_SPAN_MILLISECOND)

/* A last "." marks the end of the output. */
static void show_phase(int fd)
{
	g_setenv("TERM", "xterm", true);
	ck_assert_int_eq(dup2(fd, STDERR_FILENO), STDERR_FILENO);
	progress_begin("Running %s", "cases");
	g_usleep(LONG_ENOUGH_TO_SHOW);
	progress_count(3, 8);
	progress_end();
	progress_tick();
	ck_assert_int_eq(write(fd, ".", 1), 1);
}

static void assert_output(int fd, const char *expected)
{
	g_autoptr(GString) output = g_string_new(NULL);
	char byte = 0;

	while (byte != '.' && read(fd, &byte, 1) == 1)
		g_string_append_c(output, byte);
	ck_assert_str_eq(output->str, expected);
}

TEST(draws_and_erases_on_a_terminal)
{
	int terminal = posix_openpt(O_RDWR | O_NOCTTY);

	ck_assert(terminal >= 0 && !grantpt(terminal) && !unlockpt(terminal));
	show_phase(open(ptsname(terminal), O_WRONLY | O_NOCTTY));
	assert_output(terminal, "\r\033[KRunning cases (3/8)\r\033[K.");
}

TEST(is_silent_in_a_pipe)
{
	int ends[2];

	ck_assert(!pipe(ends));
	show_phase(ends[1]);
	assert_output(ends[0], ".");
}
