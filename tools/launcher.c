// SPDX-License-Identifier: GPL-2.0-only
#include "tools/launcher.h"

#include "tools/process/spawn.h"

static void *start(const struct launcher *launcher, const char *program, int stdin_fd,
		   int stdout_fd, GError **error)
{
	const struct runner_launcher *how = (const struct runner_launcher *)launcher;
	const char *const argv[] = { program, NULL };
	const struct spawn_request request = {
		.argv = argv,
		.settings = how->settings,
		.sandboxed = how->sandboxed,
		.writable = how->writable,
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

struct runner_launcher launcher_for(const struct kernel_build *build)
{
	return (struct runner_launcher){ { start, stop }, .sandboxed = build->sandboxed };
}
