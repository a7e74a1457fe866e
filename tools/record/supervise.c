// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/supervise.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/protocol/wire.h"
#include "conformance/record/request.h"
#include "conformance/record/stream.h"
#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/process/spawn.h"
#include "tools/record/orphan_killer.h"
#include "tools/util/files.h"

#define SIGNAL_EXIT_BASE 128
/* How long the program has to exit after a signal, before it is killed. */
#define GRACE_MILLISECONDS 2000
#define PIPE_SIZE (1 << 20)

enum {
	READ_END,
	WRITE_END
};

struct supervisor {
	const struct program *program;
	sigset_t usual_mask;
	int signals, stream, messages; /* the last is -1 once the recorder has ended */
	GString *unread;
	pid_t pid; /* 0 unless the program is running */
	pid_t orphan_killer;
	struct stream_end end;
	int program_status;
	int own_status; /* goes before the program's, unless it is 0 */
	int interruption;
	gint64 deadline; /* 0 for none */
	char *summary;
};

static void tell_recorder(const struct supervisor *supervisor, enum stream_kind kind)
{
	const struct {
		struct stream_header header;
		uint32_t kind, words;
		struct stream_end end; /* which only STREAM_REAPED uses */
	} chunk = { { .size = sizeof(chunk) },
		    kind,
		    sizeof(chunk.end) / sizeof(uint32_t),
		    supervisor->end };

	/* It fails only if the recorder has ended, which shows elsewhere. */
	if (write(supervisor->stream, &chunk, sizeof(chunk)) < 0)
		return;
}

static void start_program(struct supervisor *supervisor, bool details)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *mark = program_mark(supervisor->stream);
	pid_t pid = -1;

	supervisor->orphan_killer = orphan_killer_start(mark, &error);
	if (supervisor->orphan_killer > 0)
		pid = program_start(supervisor->program, supervisor->stream, details,
				    &supervisor->usual_mask, &error);
	if (pid > 0) {
		supervisor->pid = pid;
	} else {
		supervisor->own_status = command_fail(error);
		tell_recorder(supervisor, STREAM_STOP);
	}
}

static void see_message(struct supervisor *supervisor, const struct message *message)
{
	if (g_str_has_prefix(message->check, RECORD_READY)) {
		if (supervisor->program)
			start_program(supervisor,
				      g_str_equal(message->check, RECORD_READY_FOR_DETAILS));
		supervisor->program = NULL;
	} else if (g_str_equal(message->check, RECORD_DONE)) {
		g_free(supervisor->summary);
		supervisor->summary = g_strdup(message->text);
	} else if (g_str_equal(message->check, RECORD_WARNING) ||
		   g_str_equal(message->check, RECORD_LOSS)) {
		fprintf(stderr, "drypmu: warning: %s\n", message->text);
	} else {
		fprintf(stderr, "drypmu: %s\n", message->text);
		supervisor->own_status = g_str_equal(message->check, RECORD_REFUSED)
						 ? STATUS_BAD_INPUT
						 : STATUS_CANNOT_JUDGE;
	}
}

static void read_messages(struct supervisor *supervisor)
{
	GString *unread = supervisor->unread;
	char block[PROTOCOL_MESSAGE_SIZE], *end;
	const ssize_t size = read(supervisor->messages, block, sizeof(block));

	if (size <= 0 || unread->len > sizeof(block)) {
		close(supervisor->messages);
		supervisor->messages = -1;
		return;
	}
	g_string_append_len(unread, block, size);
	while ((end = memchr(unread->str, '\n', unread->len))) {
		struct message message;
		cJSON *tree;

		*end = '\0';
		tree = protocol_read_message(unread->str, &message);
		if (tree)
			see_message(supervisor, &message);
		cJSON_Delete(tree);
		g_string_erase(unread, 0, end + 1 - unread->str);
	}
}

static void reap_program(struct supervisor *supervisor)
{
	int status;

	if (!supervisor->pid || waitpid(supervisor->pid, &status, WNOHANG) != supervisor->pid)
		return;
	supervisor->end =
		(struct stream_end){ supervisor->pid, WIFEXITED(status) ? 0 : WTERMSIG(status) };
	supervisor->pid = 0;
	supervisor->deadline = 0;
	supervisor->program_status =
		WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_EXIT_BASE + WTERMSIG(status);
	tell_recorder(supervisor, STREAM_REAPED);
	tell_recorder(supervisor, STREAM_STOP);
}

/* As with perf, the program ends with the recording. A terminal has signalled it already. */
static void interrupt(struct supervisor *supervisor, const struct signalfd_siginfo *info)
{
	if (supervisor->interruption || (!supervisor->pid && !supervisor->program))
		return;
	supervisor->interruption = info->ssi_signo;
	supervisor->deadline =
		g_get_monotonic_time() + GRACE_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
	if (supervisor->pid && info->ssi_code != SI_KERNEL)
		kill(supervisor->pid, SIGTERM);
}

static void read_signal(struct supervisor *supervisor)
{
	struct signalfd_siginfo info;

	if (read(supervisor->signals, &info, sizeof(info)) != sizeof(info))
		return;
	if (info.ssi_signo == SIGCHLD)
		reap_program(supervisor);
	else if (info.ssi_signo == SIGUSR2)
		tell_recorder(supervisor, STREAM_SNAPSHOT);
	else if (info.ssi_signo != SIGPIPE)
		interrupt(supervisor, &info);
}

static int time_left(const struct supervisor *supervisor)
{
	const gint64 left = supervisor->deadline - g_get_monotonic_time();

	return supervisor->deadline ? MAX(left / G_TIME_SPAN_MILLISECOND, 0) : -1;
}

/* If the recorder fails, the program runs on to its end, so that its work is not lost too. */
static void watch(struct supervisor *supervisor)
{
	while (supervisor->pid ||
	       (supervisor->messages >= 0 && !(supervisor->program && supervisor->interruption))) {
		struct pollfd sources[] = { { supervisor->signals, POLLIN, 0 },
					    { supervisor->messages, POLLIN, 0 } };

		if (poll(sources, G_N_ELEMENTS(sources), time_left(supervisor)) == 0) {
			supervisor->deadline = 0;
			kill(supervisor->pid, SIGKILL);
		}
		if (sources[0].revents)
			read_signal(supervisor);
		else if (sources[1].revents)
			read_messages(supervisor);
	}
}

static int catch_signals(sigset_t *usual_mask)
{
	static const int caught[] = { SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGUSR2, SIGPIPE };
	struct sigaction hangup;
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
		sigaddset(&set, caught[i]);
	if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* nohup */
		sigaddset(&set, SIGHUP);
	sigprocmask(SIG_BLOCK, &set, usual_mask);
	return signalfd(-1, &set, SFD_CLOEXEC);
}

static void send_job(int fd, const struct job *job)
{
	g_autoptr(GString) line = g_string_new(NULL);
	FILE *stream = fdopen(fd, "w");

	protocol_write_job(line, job);
	fputs(line->str, stream);
	fclose(stream);
}

static struct spawn_child *start_recorder(struct supervisor *supervisor, const struct job *job,
					  const struct kernel_build *build,
					  const struct record_output *output, GError **error)
{
	int jobs[2], messages[2], stream[2];
	struct spawn_child *recorder;

	if (supervisor->signals < 0 || pipe2(jobs, O_CLOEXEC) || pipe2(messages, O_CLOEXEC) ||
	    pipe2(stream, O_CLOEXEC)) {
		files_fail(error, "start", "the recorder");
		return NULL;
	}
	fcntl(stream[WRITE_END], F_SETPIPE_SZ, PIPE_SIZE);
	recorder = spawn_start(
		&(struct spawn_request){
			.argv = (const char *const[]){ build->runner, RECORD_OPTION, NULL },
			.sandboxed = build->sandboxed,
			.stdin_fd = jobs[READ_END],
			.stdout_fd = messages[WRITE_END],
			.extra_fds = (const int[]){ stream[READ_END], output->fd, output->jit_fd },
			.extra_fd_count = 3,
		},
		error);
	close(jobs[READ_END]);
	close(messages[WRITE_END]);
	close(stream[READ_END]);
	supervisor->messages = messages[READ_END];
	supervisor->stream = stream[WRITE_END];
	send_job(jobs[WRITE_END], job);
	return recorder;
}

int supervise(const struct job *job, const struct kernel_build *build,
	      const struct program *program, const struct record_output *output, char **summary)
{
	g_autoptr(GString) unread = g_string_new(NULL);
	struct supervisor supervisor = { .program = program, .unread = unread };
	g_autoptr(GError) error = NULL;
	struct spawn_child *recorder;

	supervisor.signals = catch_signals(&supervisor.usual_mask);
	recorder = start_recorder(&supervisor, job, build, output, &error);
	if (!recorder)
		return command_fail(error);
	watch(&supervisor);
	orphan_killer_stop(supervisor.orphan_killer);
	spawn_kill(recorder);
	spawn_wait(recorder);
	*summary = supervisor.summary;

	if (supervisor.own_status)
		return supervisor.own_status;
	if (supervisor.interruption)
		return SIGNAL_EXIT_BASE + supervisor.interruption;
	if (supervisor.summary)
		return supervisor.program_status;
	fputs("drypmu: the recorder has died\n", stderr);
	return STATUS_CANNOT_JUDGE;
}
