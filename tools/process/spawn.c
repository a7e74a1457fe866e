// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/environment.h"
#include "tools/process/relay.h"
#include "tools/process/sandbox.h"
#include "tools/process/watchdog.h"
#include "tools/util/progress.h"

#define FIRST_EXTRA_FD 3
#define SIGNAL_EXIT_BASE 128
#define TICK_MILLISECONDS 100

/*
 * An extra process leads the child's process group, and kills it when the lifeline closes. Unlike a
 * signal handler, that works when drypmu gets SIGKILL; unlike PR_SET_PDEATHSIG, it reaches what
 * the child starts.
 */
struct spawn_child {
	pid_t pid;
	pid_t group_leader;
	int lifeline;

	bool sandboxed;
	int sandbox; /* a pidfd, or -1 */
	GThread *relays[2];
	struct watchdog *watchdog; /* or NULL */
};

/* Other programs have the name of their package. */
static const struct {
	const char *program;
	const char *package;
} packages[] = {
	{ "ld", "binutils" },	   { "readelf", "binutils" },
	{ "objcopy", "binutils" }, { "objdump", "binutils" },
	{ "cc", "gcc" },	   { "cp", "coreutils" },
	{ "xz", "xz-utils" },	   { SANDBOX_PROGRAM, "bubblewrap" },
};

static const char *package_of(const char *program)
{
	for (size_t i = 0; i < G_N_ELEMENTS(packages); i++)
		if (g_str_equal(program, packages[i].program))
			return packages[i].package;
	return program;
}

/* Returns an absolute path, which stays right in a child's directory. */
static char *find_program(const char *program, GError **error)
{
	g_autofree char *path = g_find_program_in_path(program);

	if (path)
		return g_canonicalize_filename(path, NULL);
	if (strchr(program, '/'))
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
			    "%s is missing or not executable", program);
	else
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
			    "%s is not installed; on Debian it is in the package %s", program,
			    package_of(program));
	return NULL;
}

bool spawn_require(const char *program, GError **error)
{
	g_autofree char *path = find_program(program, error);

	return path != NULL;
}

static G_NORETURN void guard(int lifeline)
{
	char byte;

	if (setpgid(0, 0))
		_exit(1);
	/* Any other descriptor would keep one of drypmu's pipes or locks open. */
	dup2(lifeline, STDIN_FILENO);
	closefrom(STDIN_FILENO + 1);
	while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
		continue;
	kill(0, SIGKILL);
	_exit(1);
}

static bool start_group_leader(struct spawn_child *child, GError **error)
{
	int ends[2];

	if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
		return false;
	child->group_leader = fork();
	if (child->group_leader < 0) {
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FORK, "cannot start a process: %s",
			    g_strerror(errno));
		close(ends[0]);
		close(ends[1]);
		return false;
	}
	if (!child->group_leader)
		guard(ends[0]);

	/* The group has to exist before the child joins it, whichever of us runs first. */
	setpgid(child->group_leader, child->group_leader);
	close(ends[0]);
	child->lifeline = ends[1];
	return true;
}

static int reap(pid_t pid)
{
	int status = -1;

	TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
	return status;
}

static void end_group(struct spawn_child *child)
{
	if (child->watchdog)
		watchdog_stop(child->watchdog);
	spawn_kill(child);
	close(child->lifeline);
	reap(child->group_leader);
}

static void join_group(void *data)
{
	const struct spawn_child *child = data;

	setpgid(0, child->group_leader);
	/* Under "stty tostop", a background process would stop when it prints. */
	signal(SIGTTOU, SIG_IGN);
	if (child->sandboxed)
		sandbox_prepare_process();
}

static int fd_or_default(int fd)
{
	return fd > 0 ? fd : -1;
}

static bool start_program(struct spawn_child *child, const char *program,
			  const struct spawn_request *request, GError **error)
{
	g_autoptr(GArray) target_fds = g_array_new(false, false, sizeof(int));
	g_autoptr(GPtrArray) argv = g_ptr_array_new();
	g_auto(GStrv) environment = environment_for(request);

	g_ptr_array_add(argv, (char *)program);
	for (const char *const *argument = request->argv; *argument; argument++)
		g_ptr_array_add(argv, (char *)*argument);
	g_ptr_array_add(argv, NULL);
	for (int fd = FIRST_EXTRA_FD; target_fds->len < request->extra_fd_count; fd++)
		g_array_append_val(target_fds, fd);

	return g_spawn_async_with_pipes_and_fds(
		request->directory, (const char *const *)argv->pdata,
		(const char *const *)environment,
		G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO, join_group, child,
		fd_or_default(request->stdin_fd), fd_or_default(request->stdout_fd),
		fd_or_default(request->stderr_fd), request->extra_fds,
		(const int *)target_fds->data, target_fds->len, &child->pid, NULL, NULL, NULL,
		error);
}

/* Returns as watchdog_finish() does. */
static char *end_sandbox(struct spawn_child *child)
{
	sandbox_end(child->sandbox);
	for (size_t i = 0; i < G_N_ELEMENTS(child->relays); i++)
		relay_end(child->relays[i]);
	return child->watchdog ? watchdog_finish(child->watchdog) : NULL;
}

static void close_element(void *fd)
{
	close(*(int *)fd);
}

static bool admit(GArray *fds, int fd, GError **error)
{
	int admitted = sandbox_admit(fd, error);

	if (admitted >= 0)
		g_array_append_val(fds, admitted);
	return admitted >= 0;
}

static bool start_bubblewrap(struct spawn_child *child, const char *program,
			     const struct spawn_request *request, int info_fd, GError **error)
{
	g_autofree char *bubblewrap = find_program(SANDBOX_PROGRAM, error);
	g_autoptr(GArray) fds = g_array_new(false, false, sizeof(int));
	g_auto(GStrv) argv =
		sandbox_command(request, program, FIRST_EXTRA_FD + (int)request->extra_fd_count);
	struct spawn_request outer = *request;
	bool ok = bubblewrap != NULL;

	g_array_set_clear_func(fds, close_element);
	for (unsigned int i = 0; ok && i < request->extra_fd_count; i++)
		ok = admit(fds, request->extra_fds[i], error);
	if (!ok || !admit(fds, info_fd, error) ||
	    (request->stdin_fd > 0 && !admit(fds, request->stdin_fd, error)))
		return false;

	outer.argv = (const char *const *)argv;
	outer.extra_fds = (const int *)fds->data;
	outer.extra_fd_count = request->extra_fd_count + 1;
	if (request->stdin_fd > 0)
		outer.stdin_fd = g_array_index(fds, int, fds->len - 1);
	return start_program(child, bubblewrap, &outer, error);
}

static bool start_sandboxed(struct spawn_child *child, const char *program,
			    const struct spawn_request *request, GError **error)
{
	struct spawn_request relayed = *request;
	bool started;
	int info[2];
	pid_t init;

	child->watchdog = watchdog_new(request, error);
	if (!child->watchdog || !g_unix_open_pipe(info, FD_CLOEXEC, error))
		return false;
	started = relay_start(&child->relays[0], &relayed.stdout_fd, stdout, child->watchdog,
			      error) &&
		  relay_start(&child->relays[1], &relayed.stderr_fd, stderr, child->watchdog,
			      error) &&
		  start_bubblewrap(child, program, &relayed, info[1], error);

	if (child->relays[0])
		close(relayed.stdout_fd);
	if (child->relays[1])
		close(relayed.stderr_fd);
	close(info[1]);
	init = sandbox_find_init(info[0]);
	close(info[0]);
	child->sandbox = (int)syscall(SYS_pidfd_open, init, 0);
	watchdog_start(child->watchdog, init, child->group_leader);
	return started;
}

struct spawn_child *spawn_start(const struct spawn_request *request, GError **error)
{
	g_autofree char *program = find_program(request->argv[0], error);
	struct spawn_child child = { .sandboxed = request->sandboxed, .sandbox = -1 };

	if (!program || !start_group_leader(&child, error))
		return NULL;
	if (request->sandboxed ? !start_sandboxed(&child, program, request, error)
			       : !start_program(&child, program, request, error)) {
		end_group(&child);
		g_free(end_sandbox(&child));
		return NULL;
	}
	return g_memdup2(&child, sizeof(child));
}

bool spawn_allows(struct spawn_child *child, const struct amounts *used)
{
	return !child->watchdog || watchdog_allows(child->watchdog, used);
}

void spawn_kill(struct spawn_child *child)
{
	kill(-child->group_leader, SIGKILL);
}

/* Without pidfd_open(), before Linux 5.3, this returns at once, with no progress shown. */
static void tick_until_exit(pid_t pid)
{
	struct pollfd process = { .fd = syscall(SYS_pidfd_open, pid, 0), .events = POLLIN };

	if (process.fd < 0)
		return;
	while (poll(&process, 1, TICK_MILLISECONDS) == 0)
		progress_tick();
	close(process.fd);
}

int spawn_finish(struct spawn_child *child, GError **error)
{
	g_autofree char *limit = NULL;
	int status;

	tick_until_exit(child->pid);
	status = reap(child->pid);
	end_group(child);
	limit = end_sandbox(child);
	/* bubblewrap reports a signal as a shell does. */
	if (child->sandboxed && WIFEXITED(status) && WEXITSTATUS(status) > SIGNAL_EXIT_BASE &&
	    WEXITSTATUS(status) < SIGNAL_EXIT_BASE + NSIG)
		status = W_EXITCODE(0, WEXITSTATUS(status) - SIGNAL_EXIT_BASE);
	if (limit)
		g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, limit);
	g_free(child);
	return limit ? -1 : status;
}

int spawn_wait(struct spawn_child *child)
{
	g_autoptr(GError) error = NULL;
	const int status = spawn_finish(child, &error);

	if (!error)
		return status;
	g_printerr("drypmu: %s\n", error->message);
	return W_EXITCODE(0, SIGKILL);
}

int spawn_run(const struct spawn_request *request, GError **error)
{
	struct spawn_child *child = spawn_start(request, error);

	return child ? spawn_finish(child, error) : -1;
}
