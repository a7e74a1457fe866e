// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/worker.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "conformance/harness/checkpoint.h"
#include "conformance/harness/ending.h"
#include "conformance/protocol/wire.h"
#include "conformance/runner/report_fd.h"

static void set_limits(const struct server *server, pid_t parent)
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

static void run_next_job(const struct server *server, FILE *jobs)
{
	g_autofree char *line = NULL;
	size_t room = 0;
	struct job job;
	cJSON *tree;

	if (getline(&line, &room, jobs) <= 0)
		ending_exit(EXIT_SUCCESS);
	tree = protocol_read_job(line, &job);
	if (tree)
		server->run(&job, report_fd_send_message);
	else
		report_fd_send_own_message(MESSAGE_ERROR, "runner",
					   "the runner cannot read its job");
	ending_run_hook();
	cJSON_Delete(tree);
}

void worker_run(const struct server *server, pid_t parent, int socket_fd)
{
	FILE *jobs = fdopen(socket_fd, "r");
	const pid_t self = getpid();
	const struct checkpoint *checkpoint;

	set_limits(server, parent);
	report_fd_use(socket_fd);
	/* If the jobs come from a file, exit() would seek back to what stdio had read ahead. */
	close(STDIN_FILENO);
	/* Whatever a case prints by itself stays out of the protocol. */
	dup2(STDERR_FILENO, STDOUT_FILENO);
	checkpoint = server->prepare && server->prepare() ? checkpoint_take() : NULL;
	for (;;) {
		run_next_job(server, jobs);
		fflush(stdout);
		/* The forks of a case come here too. */
		if (!checkpoint || getpid() != self || !checkpoint_restore(checkpoint))
			ending_exit(EXIT_SUCCESS);
		report_fd_send_bytes(&(char){ WORKER_READY }, 1);
	}
}
