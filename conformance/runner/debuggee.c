// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/debuggee.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "conformance/harness/ending.h"
#include "conformance/protocol/wire.h"

/* The failure to stop at. Those before it are known findings. */
static struct {
	const char *check;
	uint64_t cycle;
	bool reached;
} target;

__attribute__((noinline)) void debuggee_stop(void)
{
	/* Or the calls would be optimised away. */
	__asm__ volatile("" ::: "memory");
}

static void take_message(const struct message *message)
{
	const bool fails = message->kind == MESSAGE_FAILURE || message->kind == MESSAGE_ERROR;

	printf("cycle %" PRIu64 ", cpu %u: %s\n", message->cycle, message->cpu, message->text);
	fflush(stdout);
	if (!fails)
		return;
	target.reached |=
		message->cycle == target.cycle && !g_strcmp0(message->check, target.check);
	if (target.reached)
		debuggee_stop();
}

void debuggee_run(const struct server *server, char **arguments)
{
	struct rlimit cpu;
	char *line = NULL;
	struct job job;

	if (!g_file_get_contents(arguments[0], &line, NULL, NULL) ||
	    !protocol_read_job(line, &job)) {
		fprintf(stderr, "%s holds no job; use `drypmu run CASE --gdb`\n", arguments[0]);
		ending_exit(EXIT_FAILURE);
	}
	target.check = arguments[1];
	target.cycle = strtoull(arguments[2], NULL, 10);
	/* The debugger stops at SIGXCPU, which is where a case that never ends has failed. */
	getrlimit(RLIMIT_CPU, &cpu);
	cpu.rlim_cur = server->cpu_seconds;
	if (g_str_equal(target.check, "hang"))
		setrlimit(RLIMIT_CPU, &cpu);
	server->run(&job, take_message);
	case_end();
}
