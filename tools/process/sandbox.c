// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/keyctl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/view.h"
#include "tools/util/files.h"

char **sandbox_command(const struct spawn_request *request, const char *program, int info_fd)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *info = g_strdup_printf("%d", info_fd);
	g_autofree char *directory = request->directory ? realpath(request->directory, NULL) : NULL;

	/* Root would keep its capabilities, and could mount anything writable again. */
	g_strv_builder_add_many(command, SANDBOX_PROGRAM, "--unshare-all", "--cap-drop", "ALL",
				"--hostname", "drypmu", "--new-session", "--die-with-parent",
				"--info-fd", info, NULL);
	view_add_mounts(command, request, program);
	g_strv_builder_add_many(command, "--chdir", directory ? directory : "/", "--", program,
				NULL);
	g_strv_builder_addv(command, (const char **)request->argv + 1);
	return g_strv_builder_end(command);
}

void sandbox_prepare_process(void)
{
	/* No namespace hides the session's keys, and a core dump can go to a handler outside. */
	syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, NULL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
}

static int copy_to_memory(int fd)
{
	int copy = memfd_create("drypmu", MFD_CLOEXEC);
	ssize_t size = 1;

	while (copy >= 0 && size > 0)
		size = sendfile(copy, fd, NULL, G_MAXINT);
	if (copy >= 0 && (size < 0 || lseek(copy, 0, SEEK_SET))) {
		close(copy);
		return -1;
	}
	return copy;
}

int sandbox_admit(int fd, GError **error)
{
	struct stat status = { 0 };
	int admitted = -1;

	fstat(fd, &status);
	if (S_ISDIR(status.st_mode))
		errno = EISDIR;
	else if (S_ISREG(status.st_mode) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY)
		admitted = copy_to_memory(fd);
	else
		admitted = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	if (admitted < 0)
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
			    "cannot pass a file into the sandbox: %s", g_strerror(errno));
	return admitted;
}

pid_t sandbox_find_init(int info_fd)
{
	static const char key[] = "\"child-pid\":";
	g_autoptr(GString) info = g_string_new(NULL);
	const char *found;

	/* That process is orphaned at the end, and a container may have no init to reap it. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	files_read_fd(info_fd, info, G_MAXSIZE);
	found = strstr(info->str, key);
	return found ? (pid_t)strtol(found + strlen(key), NULL, 10) : -1;
}

/* bubblewrap exits without waiting, and a leftover process could change what we read next. */
void sandbox_end(int pidfd)
{
	struct pollfd process = { .fd = pidfd, .events = POLLIN };
	siginfo_t ending;

	if (pidfd < 0)
		return;
	if (!syscall(SYS_pidfd_send_signal, pidfd, SIGKILL, NULL, 0))
		while (poll(&process, 1, -1) < 0 && errno == EINTR)
			continue;
	waitid(P_PIDFD, pidfd, &ending, WEXITED | WNOHANG);
	close(pidfd);
}
