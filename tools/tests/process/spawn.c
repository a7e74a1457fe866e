// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/spawn.h"
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static const int fatal_signals[] = { SIGINT, SIGTERM, SIGKILL };

/* Says on descriptor 3 that it runs. The grandchild holds that open, and ignores Ctrl-C. */
static struct spawn_child *start_family(int fd)
{
	const struct spawn_request request = {
		.argv = SH("sleep 600 & echo >&3; wait"),
		.extra_fds = &fd,
		.extra_fd_count = 1,
	};

	return spawn_start(&request, NULL);
}

TEST(passes_directory_output_and_status)
{
	const struct spawn_request request = {
		.argv = SH("ls; exit 7"),
		.directory = "tree",
		.stdout_fd = open("output", O_WRONLY | O_CREAT, 0644),
	};
	int status = spawn_run(&request, NULL);

	ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 7);
	ck_assert(contains("output", "Makefile"));
}

TEST(cleans_the_environment_if_asked)
{
	struct spawn_request request = {
		.argv = SH("env >output"),
		.settings = (const char *const[]){ "EXTRA=a=b", NULL },
	};

	g_setenv("CROSS_COMPILE", "arm-", true);
	ck_assert_int_eq(spawn_run(&request, NULL), 0);
	ck_assert(contains("output", "CROSS_COMPILE=arm-"));

	request.clean_environment = true;
	g_setenv("TMPDIR", "/with a space", true);
	ck_assert_int_eq(spawn_run(&request, NULL), 0);
	ck_assert(!contains("output", "CROSS_COMPILE") && !contains("output", "TMPDIR"));
	ck_assert(contains("output", "LC_ALL=C\n") && contains("output", "EXTRA=a=b\n"));
}

TEST(names_the_package_of_a_missing_program)
{
	const struct spawn_request request = { .argv = (const char *const[]){ "xz", NULL } };
	g_autoptr(GError) error = NULL;

	g_setenv("PATH", "/nonexistent", true);
	ck_assert_int_eq(spawn_run(&request, &error), -1);
	ck_assert_str_eq(error->message,
			 "xz is not installed; on Debian it is in the package xz-utils");
}

TEST(kill_reaches_grandchildren)
{
	struct spawn_child *child;
	int ends[2];
	char byte;

	ck_assert(!pipe(ends));
	child = start_family(ends[1]);
	close(ends[1]);
	ck_assert_int_eq(read(ends[0], &byte, 1), 1);
	spawn_kill(child);
	ck_assert_int_eq(spawn_wait(child), SIGKILL);
	ck_assert_int_eq(read(ends[0], &byte, 1), 0);
}

TEST_EACH(nothing_outlives_the_parent, fatal_signals)
{
	assert_none_outlives_parent(start_family, fatal_signals[_i]);
}
