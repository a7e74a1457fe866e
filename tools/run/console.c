// SPDX-License-Identifier: GPL-2.0-only
#include "tools/run/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "tools/util/files.h"

#define RESIZE_MILLISECONDS 200

/* False once @from has ended. */
static bool pass_on(int from, int to)
{
	char bytes[4096];
	const ssize_t count = read(from, bytes, sizeof(bytes));

	for (ssize_t done = 0, sent; done < count; done += sent) {
		sent = write(to, bytes + done, count - done);
		if (sent < 0)
			return false;
	}
	return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

static void copy_size(int terminal)
{
	struct winsize size;

	if (ioctl(STDIN_FILENO, TIOCGWINSZ, &size) == 0)
		ioctl(terminal, TIOCSWINSZ, &size);
}

/* Until nothing has the other end of @master open any more. */
static void relay(int master)
{
	struct pollfd watched[] = { { master, POLLIN, 0 }, { STDIN_FILENO, POLLIN, 0 } };

	for (;;) {
		copy_size(master);
		if (poll(watched, G_N_ELEMENTS(watched), RESIZE_MILLISECONDS) <= 0)
			continue;
		if (watched[0].revents && !pass_on(master, STDOUT_FILENO))
			return;
		if (watched[1].revents && !pass_on(STDIN_FILENO, master))
			return;
	}
}

static struct spawn_child *start_on_terminal(struct spawn_request request, int terminal,
					     GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_auto(GStrv) argv = NULL;

	g_strv_builder_add_many(command, "setsid", "--ctty", "--wait", NULL);
	g_strv_builder_addv(command, (const char **)request.argv);
	argv = g_strv_builder_end(command);
	request.argv = (const char *const *)argv;
	request.stdin_fd = request.stdout_fd = request.stderr_fd = terminal;
	return spawn_start(&request, error);
}

static int run_on_terminal(struct spawn_request request, const struct termios *modes,
			   GError **error)
{
	struct termios raw = *modes;
	struct spawn_child *child;
	int master, terminal;

	if (openpty(&master, &terminal, NULL, modes, NULL) != 0) {
		files_fail(error, "open a terminal for", request.argv[0]);
		return -1;
	}
	copy_size(master);
	child = start_on_terminal(request, terminal, error);
	close(terminal);
	if (child) {
		cfmakeraw(&raw);
		tcsetattr(STDIN_FILENO, TCSADRAIN, &raw);
		relay(master);
		tcsetattr(STDIN_FILENO, TCSADRAIN, modes);
	}
	close(master);
	return child ? spawn_wait(child) : -1;
}

static int open_input(void)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct stat status;

	if (fstat(STDIN_FILENO, &status) == 0 &&
	    (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || S_ISCHR(status.st_mode)))
		return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	/* Sandboxed code could open a real file again through /proc, for writing. */
	files_read_fd(STDIN_FILENO, text, G_MAXSIZE);
	return files_in_memory(text);
}

int console_run(struct spawn_request request, GError **error)
{
	struct termios modes;
	int status;

	if (tcgetattr(STDIN_FILENO, &modes) == 0)
		return run_on_terminal(request, &modes, error);
	request.stdin_fd = open_input();
	status = spawn_run(&request, error);
	close(request.stdin_fd);
	return status;
}
