// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/server.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/runner/ending.h"
#include "conformance/runner/protocol.h"

/* Where this process's remarks go: to drypmu from the server, to the server from a case. */
static int remark_fd = STDOUT_FILENO;

/* With nobody left to listen there is nothing left to do. */
static void send_bytes(const char *bytes, size_t count)
{
	while (count) {
		const ssize_t sent = write(remark_fd, bytes, count);

		if (sent < 0 && errno == EINTR)
			continue;
		if (sent < 0)
			_exit(EXIT_FAILURE);
		bytes += sent;
		count -= sent;
	}
}

static void send_remark(const struct remark *remark)
{
	char line[PROTOCOL_REMARK_SIZE];

	send_bytes(line, protocol_write_remark(line, remark));
}

G_GNUC_PRINTF(3, 4)
static void send_own_remark(enum remark_kind kind, const char *check, const char *format, ...)
{
	char text[200];
	va_list arguments;

	va_start(arguments, format);
	g_vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	send_remark(&(struct remark){
		.kind = kind,
		.check = check,
		.text = text,
		.cpu = REMARK_NO_CPU,
	});
}

static void limit_case(const struct server *server, pid_t parent)
{
	/* SIGXCPU first, so that the case can say where it was; then SIGKILL. */
	const struct rlimit cpu = { server->cpu_seconds, server->cpu_seconds + 2 };
	const struct rlimit no_core = { 0, 0 };

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (getppid() != parent)
		_exit(EXIT_FAILURE);
	setrlimit(RLIMIT_CPU, &cpu);
	setrlimit(RLIMIT_CORE, &no_core);
}

static _Noreturn void run_case(const struct server *server, const char *line, int fd)
{
	struct job job;
	cJSON *tree;

	remark_fd = fd;
	/* If the jobs come from a file, exit() would seek back to what stdio had read ahead. */
	close(STDIN_FILENO);
	/* Whatever the case prints by itself stays out of the protocol. */
	dup2(STDERR_FILENO, STDOUT_FILENO);
	tree = protocol_read_job(line, &job);
	if (tree)
		server->run(&job, send_remark);
	else
		send_own_remark(REMARK_ERROR, "runner", "the runner cannot read its job");
	cJSON_Delete(tree);
	case_end();
}

/* Passes on remarks until the case ends. False if it falls silent instead. */
static bool relay(const struct server *server, int from_case)
{
	static char bytes[1 << 16];
	struct pollfd watched[] = { { from_case, POLLIN, 0 }, { STDOUT_FILENO, 0, 0 } };

	/* A second at a time, so that a run that was suspended does not look hung. */
	for (unsigned int silence = 0; silence < server->silent_seconds;) {
		const int ready = poll(watched, G_N_ELEMENTS(watched), 1000);
		ssize_t count;

		silence += ready == 0;
		if (ready <= 0)
			continue;
		if (watched[1].revents)
			_exit(EXIT_FAILURE);
		count = read(from_case, bytes, sizeof(bytes));
		if (count <= 0)
			return true;
		send_bytes(bytes, count);
		silence = 0;
	}
	return false;
}

static void judge_ending(const struct server *server, int status, const struct rusage *usage)
{
	const int fatal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	const time_t seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;

	if (fatal == SIGXCPU || (fatal == SIGKILL && seconds >= server->cpu_seconds))
		send_own_remark(REMARK_FAILURE, "hang", "still running after %u s of CPU time",
				server->cpu_seconds);
	else if (fatal)
		send_own_remark(REMARK_FAILURE, "crash", "the case died of signal %d (%s)", fatal,
				strsignal(fatal));
	else if (WEXITSTATUS(status))
		send_own_remark(REMARK_FAILURE, "crash", "the case exited with status %d",
				WEXITSTATUS(status));
}

static void watch_case(const struct server *server, pid_t child, int from_case)
{
	const bool ended = relay(server, from_case);
	struct rusage usage = { 0 };
	int status = 0;

	if (!ended)
		kill(child, SIGKILL);
	while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR)
		;
	if (ended)
		judge_ending(server, status, &usage);
	else
		send_own_remark(REMARK_FAILURE, "hang", "no sign of life for %u s",
				server->silent_seconds);
}

static void serve_job(const struct server *server, const char *line)
{
	const pid_t parent = getpid();
	int ends[2];
	pid_t child;

	if (pipe(ends) != 0) {
		send_own_remark(REMARK_ERROR, "runner", "cannot make a pipe: %s", strerror(errno));
		return;
	}
	child = fork();
	if (child == 0) {
		close(ends[0]);
		limit_case(server, parent);
		run_case(server, line, ends[1]);
	}
	if (child < 0)
		send_own_remark(REMARK_ERROR, "runner", "cannot fork: %s", strerror(errno));
	close(ends[1]);
	if (child > 0)
		watch_case(server, child, ends[0]);
	close(ends[0]);
}

int server_serve(const struct server *server)
{
	char *line = NULL;
	size_t room = 0;

	/* If it was inherited as ignored, exit statuses would be lost. */
	signal(SIGCHLD, SIG_DFL);
	while (getline(&line, &room, stdin) > 0) {
		serve_job(server, line);
		send_bytes(PROTOCOL_END "\n", strlen(PROTOCOL_END "\n"));
	}
	free(line);
	return ferror(stdin) ? EXIT_FAILURE : EXIT_SUCCESS;
}
