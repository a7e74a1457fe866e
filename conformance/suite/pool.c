// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <glib-unix.h>

/* The job that runs, and one more so that the runner never waits for us. */
#define QUEUE_DEPTH 2
#define GRACE_MILLISECONDS 200
#define TICK_MILLISECONDS 1000
/* Even an empty line becomes an error that is kept. */
#define LINE_OVERHEAD 256

struct runner {
	void *process; /* NULL while there is none */
	int jobs_fd, messages_fd;
	GString *unsent, *unread;
	size_t queue[QUEUE_DEPTH];
	unsigned int queued;
	struct job_cost cost; /* of the first of those */
};

struct pool {
	const struct launcher *launcher;
	char *program;
	struct runner *runners;
	struct pollfd *watched; /* two for each runner */
	unsigned int size;
	const struct batch *batch;
	size_t next_job, ended_jobs;
};

struct pool *pool_new(const struct launcher *launcher, const char *program, unsigned int size)
{
	struct pool *pool = g_new0(struct pool, 1);

	pool->launcher = launcher;
	pool->program = g_strdup(program);
	pool->size = size;
	pool->runners = g_new0(struct runner, size);
	pool->watched = g_new0(struct pollfd, 2 * size);
	for (unsigned int i = 0; i < size; i++) {
		pool->runners[i].unsent = g_string_new(NULL);
		pool->runners[i].unread = g_string_new(NULL);
	}
	return pool;
}

static int stop_runner(const struct pool *pool, struct runner *runner, GError **error)
{
	int status;

	/* Given a moment, a runner collects its child and exits. */
	close(runner->jobs_fd);
	poll(&(struct pollfd){ runner->messages_fd, POLLIN, 0 }, 1, GRACE_MILLISECONDS);
	status = pool->launcher->stop(g_steal_pointer(&runner->process), error);
	close(runner->messages_fd);
	g_string_truncate(runner->unsent, 0);
	g_string_truncate(runner->unread, 0);
	return status;
}

void pool_free(struct pool *pool)
{
	if (!pool)
		return;
	for (unsigned int i = 0; i < pool->size; i++) {
		if (pool->runners[i].process)
			stop_runner(pool, &pool->runners[i], NULL);
		g_string_free(pool->runners[i].unsent, true);
		g_string_free(pool->runners[i].unread, true);
	}
	g_free(pool->watched);
	g_free(pool->runners);
	g_free(pool->program);
	g_free(pool);
}

static void append_job(const struct pool *pool, struct runner *runner, size_t index)
{
	struct job job = { 0 };

	pool->batch->fill_job(pool->batch->data, index, &job);
	protocol_write_job(runner->unsent, &job);
}

static bool start_runner(const struct pool *pool, struct runner *runner, GError **error)
{
	int jobs[2], messages[2];

	if (!g_unix_open_pipe(jobs, FD_CLOEXEC, error))
		return false;
	if (!g_unix_open_pipe(messages, FD_CLOEXEC, error)) {
		close(jobs[0]);
		close(jobs[1]);
		return false;
	}
	runner->process =
		pool->launcher->start(pool->launcher, pool->program, jobs[0], messages[1], error);
	close(jobs[0]);
	close(messages[1]);
	if (!runner->process) {
		close(jobs[1]);
		close(messages[0]);
		return false;
	}
	runner->jobs_fd = jobs[1];
	runner->messages_fd = messages[0];
	/* A long job must not keep us from reading the messages that hold up its runner. */
	g_unix_set_fd_nonblocking(runner->jobs_fd, true, NULL);
	for (unsigned int i = 0; i < runner->queued; i++)
		append_job(pool, runner, runner->queue[i]);
	return true;
}

static void end_first_job(struct pool *pool, struct runner *runner)
{
	const size_t index = runner->queue[0];

	memmove(runner->queue, runner->queue + 1, --runner->queued * sizeof(*runner->queue));
	runner->cost = (struct job_cost){ 0 };
	pool->ended_jobs++;
	pool->batch->end_job(pool->batch->data, index);
}

static void report_error(const struct pool *pool, const struct runner *runner, const char *text)
{
	const struct message message = {
		.kind = MESSAGE_ERROR,
		.check = "runner",
		.text = text,
		.cpu = MESSAGE_NO_CPU,
	};

	pool->batch->take_message(pool->batch->data, runner->queue[0], &message);
}

static void reap_runner(struct pool *pool, struct runner *runner)
{
	g_autoptr(GError) error = NULL;
	const int status = stop_runner(pool, runner, &error);
	g_autofree char *text = describe_wait_status("the runner", status);

	if (!runner->queued)
		return;
	report_error(pool, runner, error ? error->message : text);
	end_first_job(pool, runner);
}

static void share_jobs(struct pool *pool)
{
	for (unsigned int depth = 1; depth <= QUEUE_DEPTH; depth++) {
		for (unsigned int i = 0; i < pool->size; i++) {
			struct runner *runner = &pool->runners[i];

			if (runner->queued >= depth || pool->next_job == pool->batch->count)
				continue;
			runner->queue[runner->queued++] = pool->next_job;
			if (runner->process)
				append_job(pool, runner, pool->next_job);
			pool->next_job++;
		}
	}
}

static void start_runners(struct pool *pool)
{
	for (unsigned int i = 0; i < pool->size; i++) {
		struct runner *runner = &pool->runners[i];
		g_autoptr(GError) error = NULL;

		if (runner->process || !runner->queued || start_runner(pool, runner, &error))
			continue;
		report_error(pool, runner, error->message);
		end_first_job(pool, runner);
	}
}

/* A runner's death shows at the other pipe. SIGPIPE is still wanted for `drypmu run | head`. */
static void send_jobs(struct runner *runner)
{
	const struct sigaction ignore = { .sa_handler = SIG_IGN };
	struct sigaction previous;
	ssize_t sent;

	sigaction(SIGPIPE, &ignore, &previous);
	sent = write(runner->jobs_fd, runner->unsent->str, runner->unsent->len);
	if (sent >= 0)
		g_string_erase(runner->unsent, 0, sent);
	else if (errno == EPIPE)
		g_string_truncate(runner->unsent, 0);
	sigaction(SIGPIPE, &previous, NULL);
}

static void take_line(struct pool *pool, struct runner *runner, const char *line)
{
	struct message message;
	cJSON *tree;

	if (strcmp(line, PROTOCOL_END) == 0) {
		end_first_job(pool, runner);
		return;
	}
	tree = protocol_read_message(line, &message);
	if (tree && message.kind == MESSAGE_LOG)
		runner->cost.log_bytes += strlen(line);
	else
		runner->cost.kept_bytes += strlen(line) + LINE_OVERHEAD;
	if (tree)
		pool->batch->take_message(pool->batch->data, runner->queue[0], &message);
	else
		report_error(pool, runner, "the runner wrote a line that is no message");
	cJSON_Delete(tree);
}

/* @pending bytes of a line have come, but not its end. */
static bool is_within_limits(const struct pool *pool, const struct runner *runner, size_t pending)
{
	struct job_cost cost = runner->cost;

	cost.kept_bytes += pending;
	return !pool->launcher->allows || pool->launcher->allows(runner->process, &cost);
}

static void receive(struct pool *pool, struct runner *runner)
{
	char bytes[1 << 16];
	const ssize_t count = read(runner->messages_fd, bytes, sizeof(bytes));
	GString *unread = runner->unread;
	size_t used = 0;
	char *newline;

	if (count < 0 && errno == EINTR)
		return;
	if (count <= 0) {
		reap_runner(pool, runner);
		return;
	}
	runner->cost.silent_microseconds = 0;
	g_string_append_len(unread, bytes, count);
	if (!memchr(bytes, '\n', count))
		return;
	while ((newline = memchr(unread->str + used, '\n', unread->len - used))) {
		*newline = '\0';
		/* A job that is past a limit must not get to its end, and pass. */
		if (runner->queued && is_within_limits(pool, runner, 0))
			take_line(pool, runner, unread->str + used);
		used = newline + 1 - unread->str;
	}
	g_string_erase(unread, 0, used);
}

/* Returns the microseconds that it took; no more than a tick, even if drypmu was suspended. */
static uint64_t wait_for_runners(struct pool *pool)
{
	const gint64 start = g_get_monotonic_time();

	if (poll(pool->watched, 2 * pool->size, TICK_MILLISECONDS) < 0)
		memset(pool->watched, 0, 2 * pool->size * sizeof(*pool->watched));
	return MIN(g_get_monotonic_time() - start, TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
}

static void exchange(struct pool *pool)
{
	struct pollfd *readers = pool->watched, *writers = pool->watched + pool->size;
	bool busy = false;
	uint64_t waited;

	for (unsigned int i = 0; i < pool->size; i++) {
		struct runner *runner = &pool->runners[i];

		if (runner->unsent->len)
			send_jobs(runner);
		readers[i].fd = runner->process ? runner->messages_fd : -1;
		readers[i].events = POLLIN;
		writers[i].fd = runner->unsent->len ? runner->jobs_fd : -1;
		writers[i].events = POLLOUT;
		busy |= runner->process && runner->queued;
	}
	if (!busy)
		return;
	waited = wait_for_runners(pool);
	for (unsigned int i = 0; i < pool->size; i++) {
		struct runner *runner = &pool->runners[i];

		if (runner->queued) {
			runner->cost.microseconds += waited;
			runner->cost.silent_microseconds += waited;
		}
		if (readers[i].revents)
			receive(pool, runner);
		if (runner->process && !is_within_limits(pool, runner, runner->unread->len))
			reap_runner(pool, runner);
	}
}

void pool_run(struct pool *pool, const struct batch *batch)
{
	pool->batch = batch;
	pool->next_job = 0;
	pool->ended_jobs = 0;
	while (pool->ended_jobs < batch->count) {
		share_jobs(pool);
		start_runners(pool);
		exchange(pool);
	}
	pool->batch = NULL;
}
