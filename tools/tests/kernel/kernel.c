// SPDX-License-Identifier: GPL-2.0-only
/* The cache never serves a stale or broken runner. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define WHOLE_BUILD "configure pt.c core.c shim.c link "

static pid_t build_in_background(void)
{
	pid_t pid = fork();

	if (!pid) {
		struct kernel_options options = { .kernel = "tree" };

		_exit(!kernel_build(&options, NULL));
	}
	return pid;
}

static void wait_for_file(const char *path)
{
	while (access(path, F_OK))
		g_usleep(G_TIME_SPAN_MILLISECOND);
}

TEST(broken_tree_shows_the_log_and_recovers)
{
	put("tree/" CORE_C, "#error oops\n");
	build_fails("tree", NULL, 125, "#error oops");
	build_fails("tree", NULL, 125, "/log");
	put("tree/" CORE_C, "new core\n");
	ck_assert(contains(build_ok("tree", NULL)->runner, "new core"));
}

TEST(another_compiler_starts_afresh)
{
	g_autofree char *cc = g_canonicalize_filename("cc", NULL);

	put("version", "1");
	put("cc", "#!/bin/sh\ncat \"$HOME/version\"\n");
	shell("chmod +x cc");
	g_setenv("CC", cc, true);
	build_first();
	put("version", "2");
	build_ok("tree", NULL);
	assert_steps(WHOLE_BUILD);

	g_setenv("CC", "no-such-cc", true);
	build_fails("tree", NULL, 125, "no-such-cc is not installed");
}

TEST(werror_compiles_everything_again)
{
	ck_assert(contains(build_first()->runner, "WERROR=\n"));
	g_setenv("DRYPMU_WERROR", "1", true);
	ck_assert(contains(build_ok("tree", NULL)->runner, "WERROR=1\n"));
	assert_steps(WHOLE_BUILD);
}

TEST(another_mode_starts_from_the_plain_build)
{
	build_first();
	fixture_options.mode = KERNEL_COVERAGE;
	build_ok("tree", NULL);
	assert_steps("pt.c core.c link ");

	put("tree/" PT_C, "new pt\n");
	fixture_options.mode = KERNEL_SANITIZE;
	ck_assert(contains(build_ok("tree", NULL)->runner, "new pt"));
	assert_steps("pt.c core.c shim.c link ");
}

TEST(make_does_not_see_the_users_settings)
{
	g_setenv("MAKEFLAGS", "--dry-run", true);
	g_setenv("KBUILD_OUTPUT", "elsewhere", true);
	ck_assert(!contains(build_first()->runner, "KBUILD_OUTPUT"));
}

TEST(runner_stays_while_it_is_used)
{
	struct kernel_build *first = build_first();
	g_autofree char *first_runner = g_strdup(first->runner);

	put("tree/" PT_C, "new pt\n");
	ck_assert(contains(build_ok("tree", NULL)->runner, "new pt"));
	ck_assert(contains(first_runner, "old pt"));

	kernel_build_free(first);
	put("tree/" PT_C, "newer pt\n");
	build_ok("tree", NULL);
	ck_assert(!g_file_test(first_runner, G_FILE_TEST_EXISTS));
}

TEST(two_runs_share_one_build)
{
	int status;
	pid_t other;

	put("hook", "touch \"$HOME/compiling\"; sleep 0.1");
	other = build_in_background();
	wait_for_file("compiling");
	ck_assert(contains(build_ok("tree", NULL)->runner, "old pt\nold core\n"));
	ck_assert(waitpid(other, &status, 0) == other && !status);
	assert_steps(WHOLE_BUILD);
}

/* The kill leaves an empty object that is newer than its source. */
TEST(kill_leaves_no_half_written_object)
{
	pid_t victim;

	build_first();
	put("tree/" PT_C, "new pt\n");
	put("hook", "touch \"$HOME/compiling\"; sleep 600");
	victim = build_in_background();
	wait_for_file("compiling");
	kill(victim, SIGKILL);
	waitpid(victim, NULL, 0);

	put("hook", "");
	ck_assert(contains(build_ok("tree", NULL)->runner, "new pt"));
}

TEST(next_build_removes_what_a_compiler_left)
{
	put("hook", "touch \"$TMPDIR/left\"");
	build_first();
	shell("test -e cache/drypmu/base-*/tmp/left");
	put("hook", "");
	put("tree/" PT_C, "new pt\n");
	build_ok("tree", NULL);
	shell("! test -e cache/drypmu/base-*/tmp/left");
}

TEST(kills_at_many_moments_do_no_harm)
{
	for (int delay = 0; delay < 60; delay += 3) {
		g_autofree char *text = g_strdup_printf("version %d\n", delay);
		pid_t victim;

		put("tree/" PT_C, text);
		victim = build_in_background();
		g_usleep(delay * G_TIME_SPAN_MILLISECOND);
		kill(victim, SIGKILL);
		waitpid(victim, NULL, 0);
		ck_assert(contains(build_ok("tree", NULL)->runner, text));
	}
}

TEST(unusable_cache_is_explained)
{
	put("cache", "");
	build_fails("tree", NULL, 125, "set XDG_CACHE_HOME");
}

/* The disk fills up while an object is half written. */
TEST(full_disk_is_explained_and_leaves_no_trace)
{
	build_first();
	put("tree/" PT_C, "new pt\n");
	put("hook", "echo No space left on device; false");
	build_fails("tree", NULL, 125, "No space left on device");
	put("hook", "");
	ck_assert(contains(build_ok("tree", NULL)->runner, "new pt"));
}
