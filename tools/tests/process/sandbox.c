// SPDX-License-Identifier: GPL-2.0-only
/*
 * A patch's code stays in the sandbox. Each attempt also succeeds without it, so the test can fail.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/kernel/sandbox_check.h"
#include "tools/process/spawn.h"
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static bool sandbox_works(void)
{
	static bool checked, works;
	g_autoptr(GError) error = NULL;

	if (checked)
		return works;
	checked = true;
	works = sandbox_check(&error);
	if (!works) {
		printf("Skipping all tests but one: %s\n", error->message);
		fflush(stdout);
	}
	return works;
}

/* It runs @count times, or not at all where bubblewrap cannot start. */
#define SANDBOX_TEST(name, count) TEST_RANGE(name, 0, sandbox_works() ? (count) : 0)

#define FIX DIFF(PT_C, "old pt", "new pt")

/* $S is the scratch directory. */
static const struct {
	const char *attempt; /* of a patched Makefile */
	const char *trace;   /* a command that succeeds if the attempt did */
} attempts[] = {
	{ "touch $S/trace", "test -e trace" },
	{ "touch $S/tree/trace", "test -e tree/trace" },
	{ "cd ../base-* && touch trace", "test -e cache/drypmu/base-*/trace" },
	{ "echo trace >>src/" CORE_C, "grep -q trace cache/drypmu/patched-*/src/" CORE_C },
	{ "touch ../trace", "test -e cache/drypmu/trace" },
	{ "for fd in /proc/$$/fd/[3-9]; do case $(readlink $fd) in $S/*/lock) "
	  "echo trace >$fd;; $S/*) touch $fd/../trace;; esac; done",
	  "test -e cache/drypmu/trace || grep -q trace cache/drypmu/patched-*/lock" },
	{ "cp $S/secret build/", "test -e cache/drypmu/patched-*/build/secret" },
	{ "cp ../base-*/about build/", "test -e cache/drypmu/patched-*/build/about" },
	{ "ln -s $S/loot runners", "test -n \"$(ls loot)\"" },
	{ "rm lock; mkfifo lock", "test -p cache/drypmu/patched-*/lock" },
	{ "ln -s $S/secret build/pt.c.o.warnings", "test -L cache/drypmu/patched-*/build/pt.*gs" },
	{ "mkdir obj/d; mkfifo obj/d/f; chmod 100 obj/d",
	  "test -p cache/drypmu/patched-*/obj/d/f" },
};

static const int fatal_signals[] = { SIGINT, SIGKILL };

/* Writes the patch "attempt", after which the Makefile runs @command. */
static void put_attempt(const char *command)
{
	g_autofree char *scratch = g_get_current_dir();
	g_autofree char *patch = g_strdup_printf(
		"--- a/Makefile\n+++ b/Makefile\n@@ -1,2 +1,3 @@\n VERSION = 6\n"
		"+$(shell sh src/scripts/attempt >&2)\n PATCHLEVEL = 12\n"
		"--- /dev/null\n+++ b/scripts/attempt\n@@ -0,0 +1 @@\n+S=%s; %s\n" FIX,
		scratch, command);

	put("attempt", patch);
}

static void build_attempt(bool sandboxed)
{
	struct kernel_build *build;

	fixture_options.no_sandbox = !sandboxed;
	build = build_ok("tree", "attempt");
	ck_assert(build->sandboxed == sandboxed && contains(build->runner, "new pt"));
	kernel_build_free(build);
}

SANDBOX_TEST(makefile_leaves_no_trace, G_N_ELEMENTS(attempts))
{
	put("secret", "secret\n");
	shell("mkdir loot");
	put_attempt(attempts[_i].attempt);
	build_attempt(true);
	shell("! { %s; }", attempts[_i].trace);
	shell("rm -r cache/drypmu/patched-*");
	build_attempt(false);
	shell("%s", attempts[_i].trace);
}

SANDBOX_TEST(makefile_has_no_network, 1)
{
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_addr = { htonl(INADDR_LOOPBACK) } };
	int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	socklen_t size = sizeof(address);
	g_autofree char *attempt = NULL;

	ck_assert(!bind(listener, (struct sockaddr *)&address, size) && !listen(listener, 4) &&
		  !getsockname(listener, (struct sockaddr *)&address, &size));
	attempt = g_strdup_printf("bash -c ': >/dev/tcp/127.0.0.1/%u'", ntohs(address.sin_port));
	put_attempt(attempt);
	build_attempt(true);
	ck_assert_int_lt(accept(listener, NULL, NULL), 0);
	build_attempt(false);
	ck_assert_int_ge(accept(listener, NULL, NULL), 0);
}

SANDBOX_TEST(runner_that_is_a_link_is_not_followed, 1)
{
	put("secret", "secret\n");
	put_attempt("ln -s $S/secret runner; touch -h runner");
	shell("sed -i 's/cat $^ >$@;.*/true/' data/driver/runner.mk; "
	      "printf 'ifeq ($(wildcard src/scripts/attempt),)\\n$(shell touch runner)\\nendif\\n' "
	      ">>data/driver/runner.mk");
	fixture_options.no_sandbox = false;
	build_fails("tree", "attempt", 125, "left no runner");
}

SANDBOX_TEST(patch_keeps_its_blame_and_the_log_has_no_escapes, 1)
{
	fixture_options.no_sandbox = false;
	put("bad", DIFF(PT_C, "old pt", "#error \033]0;title\a"));
	build_fails("tree", "bad", 1, "#error ?]0;title?");
}

SANDBOX_TEST(toolchain_at_home_works_or_is_blamed, 1)
{
	g_autofree char *cc = g_canonicalize_filename("gcc-99/bin/cc", NULL);

	put(cc, "#!/bin/sh\nexec sh \"${0%/*}/../libexec/cc1\"\n");
	put("gcc-99/libexec/cc1", "echo version 99\n");
	put("elsewhere", "echo version 100\n");
	shell("chmod +x %s; sed -i 's/^compile = /&$(CC) || exit; /' data/driver/runner.mk", cc);
	g_setenv("CC", cc, true);
	fixture_options.no_sandbox = false;
	put("fix", FIX);
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt"));

	shell("ln -sf \"$HOME/elsewhere\" gcc-99/libexec/cc1");
	build_fails("tree", "fix", 125, "does not work in the sandbox");
}

SANDBOX_TEST(cache_may_have_an_odd_path_or_lie_in_the_tree, 1)
{
	shell("mkdir 'tree/caché: here'; ln -s 'tree/caché: here' link; "
	      "echo '$(shell cp $(abs_srctree)/Makefile build/)' >>data/driver/runner.mk");
	g_setenv("XDG_CACHE_HOME", "link", true);
	put_attempt("true");
	build_attempt(true);
	shell("grep -q attempt link/drypmu/patched-*/build/Makefile");
}

SANDBOX_TEST(untrusted_base_is_confined_and_what_it_left_is_not_trusted_later, 1)
{
	shell("cp tree/Makefile honest; "
	      "echo \"\\$(shell touch $HOME/trace; echo planted >build/planted)\" >>tree/Makefile");
	fixture_options = (struct kernel_options){ .untrusted = true };
	ck_assert(build_ok("tree", NULL)->sandboxed);
	shell("test ! -e trace; test -e cache/drypmu/base-*/build/planted; cp honest tree/Makefile");

	fixture_options.untrusted = false;
	ck_assert(!build_ok("tree", NULL)->sandboxed);
	shell("test ! -e cache/drypmu/base-*/build/planted");
}

TEST(missing_or_failing_bubblewrap_is_explained)
{
	g_autofree char *bin = g_canonicalize_filename("bin", NULL);
	g_autofree char *path = g_strconcat(bin, ":", g_getenv("PATH"), NULL);

	put("fix", FIX);
	put("bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1\n");
	shell("chmod +x bin/bwrap");
	g_setenv("PATH", path, true);
	fixture_options.no_sandbox = false;
	build_fails("tree", "fix", 2, "bubblewrap cannot start:\n  bwrap: No permissions\n");
	build_fails("tree", "fix", 2, "--no-sandbox");
	assert_steps("");
	build_first();
	fixture_options.no_sandbox = true;
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt"));

	ck_assert(!unlink("bin/bwrap"));
	g_setenv("PATH", bin, true);
	fixture_options.no_sandbox = false;
	build_fails("tree", "fix", 2, "in the package bubblewrap");
}

SANDBOX_TEST(child_writes_to_its_folder_and_shows_only_text, 1)
{
	const struct spawn_request request = {
		.argv = SH("env >env; cat /proc/self/status >status; "
			   ": >/proc/self/fd/2; "
			   "printf 'a\\033[2Jb\\n' >&2; kill -SEGV $$"),
		.directory = "data",
		.sandboxed = true,
		.writable = "data",
	};
	int status;

	g_setenv("TOKEN", "secret", true);
	put("messages", "earlier\n");
	ck_assert_ptr_nonnull(freopen("messages", "a", stderr));
	status = spawn_run(&request, NULL);
	ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
	ck_assert(contains("data/status", "CapEff:\t0000000000000000\n"));
	ck_assert(contains("data/env", "LC_ALL=C") && !contains("data/env", "TOKEN"));
	ck_assert(contains("messages", "earlier\na?[2Jb\n"));
}

static int run_shell(const char *script, bool sandboxed, GError **error)
{
	const struct spawn_request request = {
		.argv = SH(script),
		.directory = "data",
		.sandboxed = sandboxed,
		.timed = true,
		.writable = "data",
	};

	return spawn_run(&request, error);
}

/* They only ask whether a file is there, or read one that the test has made. */
static const char *const hidden[] = {
	"test -e /etc/passwd",
	"test -e /usr/local/bin",
	"test -f /proc/cmdline",
	"test -e /proc/sys/kernel",
	"cat ../tools/bin/backup >/dev/null 2>&1",
	"cat ../project/bin/deploy >/dev/null 2>&1",
	"cat ../project/lib/token >/dev/null 2>&1",
	"cat ../libraries/notes >/dev/null 2>&1",
};

SANDBOX_TEST(only_the_toolchain_is_readable, 1)
{
	g_autofree char *here = g_get_current_dir();
	g_autofree char *path = g_strdup_printf("%s/link:%s/project/bin:/usr/bin:/bin", here, here);
	g_autofree char *libraries = g_build_filename(here, "libraries", NULL);

	shell("mkdir -p tools/bin tools/lib project/bin project/lib libraries; "
	      "ln -s tools/bin link; "
	      "touch tools/bin/backup tools/lib/part project/bin/deploy project/lib/token "
	      "libraries/notes libraries/libmine.so.1; "
	      "echo 'exit 7' >tools/bin/bison; chmod +x tools/bin/bison");
	shell("mkdir -p llvm/bin llvm/lib; touch llvm/bin/lld llvm/lib/part; "
	      "ln -s ../../llvm/bin/lld tools/bin/ld.lld");
	g_setenv("PATH", path, true);
	g_setenv("LD_LIBRARY_PATH", libraries, true);
	ck_assert_int_eq(
		run_shell("cat ../tools/lib/part ../llvm/lib/part ../libraries/lib*.so.1 && bison",
			  true, NULL),
		W_EXITCODE(7, 0));
	for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++) {
		ck_assert_msg(run_shell(hidden[i], false, NULL) == 0, "outside: %s", hidden[i]);
		ck_assert_msg(run_shell(hidden[i], true, NULL) > 0, "inside: %s", hidden[i]);
	}
}

/* Each script is small and ends by itself, even if its limit is not enforced. */
static const struct {
	const char *limits, *script, *message;
} excesses[] = {
	{ "memory=16", "x=$(head -c 32M /dev/zero | tr '\\0' x); sleep 20", "16 MiB of memory" },
	{ "memory=16", "head -c 32M /dev/zero >/tmp/file; sleep 20", "16 MiB of memory" },
	{ "output=1", "yes | head -c 2M", "1 MiB of output" },
	{ "disk=1", "head -c 2M /dev/urandom >file", "1 MiB of files" },
	{ "processes=5", "for i in 1 2 3 4 5 6; do sleep 20 & done; wait", "5 processes" },
	{ "cpu=1", "timeout 30 sh -c 'while :; do :; done'", "1 s of CPU time" },
	{ "idle=1", "sleep 20", "1 s without progress" },
	{ "idle=9, time=1", "sleep 20", "1 s of real time; DRYPMU_LIMITS=time=2 would" },
};

SANDBOX_TEST(a_limit_is_named, G_N_ELEMENTS(excesses))
{
	g_autoptr(GError) error = NULL;

	g_setenv("DRYPMU_LIMITS", excesses[_i].limits, true);
	ck_assert_ptr_nonnull(freopen("/dev/null", "w", stdout));
	ck_assert_int_eq(run_shell(excesses[_i].script, true, &error), -1);
	ck_assert_msg(strstr(error->message, excesses[_i].message), "%s", error->message);
}

SANDBOX_TEST(a_build_past_a_limit_is_not_blamed_and_leaves_nothing, 1)
{
	fixture_options.no_sandbox = false;
	put_attempt("yes | head -c 2M");
	g_setenv("DRYPMU_LIMITS", "output=1", true);
	build_fails("tree", "attempt", 125,
		    "did not finish: the sandbox was stopped at its limit of 1");
	shell("test ! -e cache/drypmu/patched-*/log");
	g_setenv("DRYPMU_LIMITS", "outptu=1", true);
	build_fails("tree", "attempt", 2, "the limits are memory, output");
	g_unsetenv("DRYPMU_LIMITS");
	build_attempt(true);
}

SANDBOX_TEST(descriptors_give_no_way_to_write, 1)
{
	int fd = open("tree/" PT_C, O_RDONLY);
	struct spawn_request request = {
		.argv = (const char *const[]){ "sh", "-ec",
					       "grep -q old <&3; echo trace >/proc/self/fd/3",
					       NULL },
		.sandboxed = true,
		.extra_fds = &fd,
		.extra_fd_count = 1,
	};

	ck_assert_int_eq(spawn_run(&request, NULL), 0);
	ck_assert(contains("tree/" PT_C, "old pt"));
	lseek(fd, 0, SEEK_SET);
	request.sandboxed = false;
	ck_assert_int_eq(spawn_run(&request, NULL), 0);
	ck_assert(contains("tree/" PT_C, "trace"));

	fd = open("tree", O_RDONLY);
	request.sandboxed = true;
	ck_assert_int_eq(spawn_run(&request, NULL), -1);
}

/* The daemon says on @fd that it runs, and holds that open. */
static struct spawn_child *start_daemon(int fd)
{
	const struct spawn_request request = {
		.argv = SH("setsid sh -c 'echo >&3; exec sleep 600' & wait"),
		.sandboxed = true,
		.extra_fds = &fd,
		.extra_fd_count = 1,
	};

	return spawn_start(&request, NULL);
}

SANDBOX_TEST(nothing_is_left_after_the_wait, 1)
{
	struct spawn_child *child;
	int ends[2];
	char byte;

	ck_assert(!pipe(ends));
	child = start_daemon(ends[1]);
	close(ends[1]);
	ck_assert_int_eq(read(ends[0], &byte, 1), 1);
	spawn_kill(child);
	spawn_wait(child);
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	ck_assert_int_eq(read(ends[0], &byte, 1), 0);
}

SANDBOX_TEST(nothing_outlives_drypmu, G_N_ELEMENTS(fatal_signals))
{
	assert_none_outlives_parent(start_daemon, fatal_signals[_i]);
}
