// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/server.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/protocol/wire.h"
#include "conformance/runner/report_fd.h"
#include "conformance/runner/worker.h"

struct worker {
	pid_t pid; /* 0 while there is none */
	int fd;
};

enum worker_state {
	WORKER_IS_READY,
	WORKER_HAS_ENDED,
	WORKER_IS_SILENT,
};

/* Passes on the messages of one case. */
static enum worker_state relay(const struct server *server, int from_case)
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
			return WORKER_HAS_ENDED;
		report_fd_send_bytes(bytes, count - (bytes[count - 1] == WORKER_READY));
		if (bytes[count - 1] == WORKER_READY)
			return WORKER_IS_READY;
		silence = 0;
	}
	return WORKER_IS_SILENT;
}

static void judge_ending(const struct server *server, int status, const struct rusage *usage)
{
	const int fatal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	const time_t seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
	g_autofree char *text = describe_wait_status("the case", status);

	if (fatal == SIGXCPU || (fatal == SIGKILL && seconds >= server->cpu_seconds))
		report_fd_send_own_message(MESSAGE_FAILURE, "hang",
					   "still running after %u s of CPU time",
					   server->cpu_seconds);
	else if (status)
		report_fd_send_own_message(MESSAGE_FAILURE, "crash", "%s", text);
}

static void reap(const struct server *server, struct worker *worker, enum worker_state state)
{
	struct rusage usage = { 0 };
	int status = 0;

	if (state == WORKER_IS_SILENT)
		kill(worker->pid, SIGKILL);
	close(worker->fd);
	TEMP_FAILURE_RETRY(wait4(worker->pid, &status, 0, &usage));
	worker->pid = 0;
	if (state == WORKER_HAS_ENDED)
		judge_ending(server, status, &usage);
	else if (state == WORKER_IS_SILENT)
		report_fd_send_own_message(MESSAGE_FAILURE, "hang", "no sign of life for %u s",
					   server->silent_seconds);
}

static bool start(const struct server *server, struct worker *worker)
{
	const pid_t parent = getpid();
	int ends[2];
	pid_t child;

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
		report_fd_send_own_message(MESSAGE_ERROR, "runner", "cannot make a socket: %s",
					   strerror(errno));
		return false;
	}
	child = fork();
	if (child == 0) {
		close(ends[0]);
		worker_run(server, parent, ends[1]);
	}
	if (child < 0) {
		report_fd_send_own_message(MESSAGE_ERROR, "runner", "cannot fork: %s",
					   strerror(errno));
		close(ends[0]);
	} else {
		*worker = (struct worker){ child, ends[0] };
	}
	close(ends[1]);
	return child > 0;
}

/* If the worker is dead, relay() will find that out. */
static void hand_over(const struct worker *worker, const char *line, size_t length)
{
	/* Suspending the run may cut a long one short. */
	for (ssize_t sent; length && (sent = send(worker->fd, line, length, MSG_NOSIGNAL)) > 0;) {
		line += sent;
		length -= sent;
	}
}

int server_serve(const struct server *server)
{
	struct worker worker = { 0 };
	char *line = NULL;
	size_t room = 0;
	ssize_t length;

	/* If it was inherited as ignored, exit statuses would be lost. */
	signal(SIGCHLD, SIG_DFL);
	while ((length = getline(&line, &room, stdin)) > 0 && line[length - 1] == '\n') {
		if (worker.pid || start(server, &worker)) {
			enum worker_state state;

			hand_over(&worker, line, length);
			state = relay(server, worker.fd);
			if (state != WORKER_IS_READY)
				reap(server, &worker, state);
		}
		report_fd_send_bytes(PROTOCOL_END "\n", strlen(PROTOCOL_END "\n"));
	}
	if (worker.pid)
		reap(server, &worker, WORKER_IS_READY);
	free(line);
	return ferror(stdin) ? EXIT_FAILURE : EXIT_SUCCESS;
}
