// SPDX-License-Identifier: GPL-2.0-only
#include "tools/launcher.h"

#include "tools/spawn.h"

static void *start(const char *program, int stdin_fd, int stdout_fd, GError **error)
{
	const char *const argv[] = { program, NULL };
	const struct spawn_request request = {
		.argv = argv,
		.stdin_fd = stdin_fd,
		.stdout_fd = stdout_fd,
	};

	return spawn_start(&request, error);
}

static int stop(void *process)
{
	spawn_kill(process);
	return spawn_wait(process);
}

const struct launcher spawn_launcher = { .start = start, .stop = stop };
