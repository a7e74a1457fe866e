// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/orphan_killer.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/util/files.h"

/* /proc is searched repeatedly: a process may be forking, or have no command line during exec. */
#define ROUNDS 10
#define ROUND_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

/* The signal goes by descriptor, so it cannot hit another process that has got the pid. */
static void kill_if_given(const char *pid, const char *argument)
{
	g_autofree char *folder = g_build_filename("/proc", pid, NULL);
	g_autofree char *path = g_build_filename(folder, "cmdline", NULL);
	const int process = open(folder, O_RDONLY | O_DIRECTORY);
	g_autofree char *words = NULL;
	gsize size;

	if (process < 0)
		return;
	if (g_file_get_contents(path, &words, &size, NULL))
		for (const char *word = words; word < words + size; word += strlen(word) + 1)
			if (g_str_equal(word, argument))
				syscall(SYS_pidfd_send_signal, process, SIGKILL, NULL, 0);
	close(process);
}

static G_NORETURN void kill_orphans_of(pid_t drypmu, const char *argument)
{
	sigset_t hangup;

	setsid();
	/* Any descriptor would keep one of drypmu's pipes or locks open. */
	closefrom(STDIN_FILENO);
	sigemptyset(&hangup);
	sigaddset(&hangup, SIGHUP);
	sigprocmask(SIG_BLOCK, &hangup, NULL);
	prctl(PR_SET_PDEATHSIG, SIGHUP);
	while (getppid() == drypmu)
		sigwaitinfo(&hangup, NULL);
	for (unsigned int round = 0; round < ROUNDS; round++) {
		g_autoptr(GPtrArray) names = files_names_in("/proc");

		for (guint i = 0; i < names->len; i++)
			if (g_ascii_isdigit(*(const char *)names->pdata[i]))
				kill_if_given(names->pdata[i], argument);
		g_usleep(ROUND_INTERVAL);
	}
	_exit(0);
}

pid_t orphan_killer_start(const char *argument, GError **error)
{
	const pid_t drypmu = getpid(), killer = fork();

	if (killer == 0)
		kill_orphans_of(drypmu, argument);
	if (killer < 0)
		files_fail(error, "start", "a process");
	return killer;
}

void orphan_killer_stop(pid_t killer)
{
	if (killer > 0 && kill(killer, SIGKILL) == 0)
		waitpid(killer, NULL, 0);
}
