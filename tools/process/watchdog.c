// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/watchdog.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/process/usage.h"

/* Time is counted in ticks, so that none passes while drypmu is suspended. */
#define TICK_MILLISECONDS 100
#define TICKS_A_DISK_WALK 10
/* Wait this many times as long as a walk took: runners may share thousands of files. */
#define REST_FOR_EACH_WALK 50

struct watchdog {
	struct amounts limits, used;
	_Atomic enum limit passed; /* LIMIT_COUNT while there is none */
	bool is_timed;
	int output_fds[2]; /* or -1 */
	atomic_size_t relayed;
	GStrv folders; /* that the child can write to */

	int init_fd;
	pid_t group;
	GThread *thread;
	GAsyncQueue *stop;
};

/* A copy of a pipe's end would keep its reader from seeing the end. */
static int copy_if_file(int fd)
{
	struct stat status;

	if (fd <= 0 || fstat(fd, &status) || !S_ISREG(status.st_mode))
		return -1;
	return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

static GStrv writable_folders(const struct spawn_request *request)
{
	g_autoptr(GStrvBuilder) folders = g_strv_builder_new();

	if (request->writable)
		g_strv_builder_add(folders, request->writable);
	for (const struct spawn_mount *mount = request->mounts; mount && mount->from; mount++)
		if (mount->writable)
			g_strv_builder_add(folders, mount->from);
	return g_strv_builder_end(folders);
}

struct watchdog *watchdog_new(const struct spawn_request *request, GError **error)
{
	g_autofree struct watchdog *watchdog = g_new0(struct watchdog, 1);

	if (!limit_read_all(&watchdog->limits, error))
		return NULL;
	watchdog->passed = LIMIT_COUNT;
	watchdog->is_timed = request->timed;
	watchdog->output_fds[0] = copy_if_file(request->stdout_fd);
	watchdog->output_fds[1] =
		request->stderr_fd == request->stdout_fd ? -1 : copy_if_file(request->stderr_fd);
	watchdog->folders = writable_folders(request);
	watchdog->init_fd = -1;
	watchdog->stop = g_async_queue_new();
	return g_steal_pointer(&watchdog);
}

bool watchdog_count_output(struct watchdog *watchdog, size_t bytes)
{
	return atomic_fetch_add(&watchdog->relayed, bytes) + bytes <=
	       watchdog->limits.of[LIMIT_OUTPUT];
}

static void measure_output(struct watchdog *watchdog)
{
	uint64_t *used = &watchdog->used.of[LIMIT_OUTPUT];
	struct stat status;

	*used = watchdog->relayed;
	for (size_t i = 0; i < G_N_ELEMENTS(watchdog->output_fds); i++)
		if (watchdog->output_fds[i] >= 0 && !fstat(watchdog->output_fds[i], &status))
			*used += status.st_size;
}

/* On a loaded machine a child waits for a CPU, which is neither CPU time nor idle time. */
static void measure_processes(struct watchdog *watchdog)
{
	uint64_t *used = watchdog->used.of;
	struct usage usage;

	if (watchdog->is_timed)
		used[LIMIT_TIME] += TICK_MILLISECONDS;
	if (!usage_of_sandbox(watchdog->init_fd, &usage))
		return;
	used[LIMIT_MEMORY] = usage.memory;
	used[LIMIT_PROCESSES] = usage.threads;
	if (!watchdog->is_timed)
		return;
	if (!usage.is_busy && usage.cpu_milliseconds == used[LIMIT_CPU])
		used[LIMIT_IDLE] += TICK_MILLISECONDS;
	used[LIMIT_CPU] = usage.cpu_milliseconds;
}

bool watchdog_allows(struct watchdog *watchdog, const struct amounts *used)
{
	for (enum limit limit = 0; watchdog->passed == LIMIT_COUNT && limit < LIMIT_COUNT; limit++)
		if (used->of[limit] > watchdog->limits.of[limit])
			watchdog->passed = limit;
	return watchdog->passed == LIMIT_COUNT;
}

/* Returns the ticks until it is due again. */
static gint64 measure_disk(struct watchdog *watchdog)
{
	const gint64 start = g_get_monotonic_time();
	gint64 milliseconds;

	watchdog->used.of[LIMIT_DISK] = usage_of_folders(watchdog->folders);
	milliseconds = (g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
	return CLAMP(milliseconds * REST_FOR_EACH_WALK / TICK_MILLISECONDS, TICKS_A_DISK_WALK,
		     10 * TICKS_A_DISK_WALK);
}

static void *watch(void *data)
{
	struct watchdog *watchdog = data;
	gint64 ticks_to_walk = TICKS_A_DISK_WALK;

	while (watchdog_allows(watchdog, &watchdog->used)) {
		if (g_async_queue_timeout_pop(watchdog->stop,
					      TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND))
			return NULL;
		measure_processes(watchdog);
		measure_output(watchdog);
		if (!--ticks_to_walk)
			ticks_to_walk = measure_disk(watchdog);
	}
	kill(-watchdog->group, SIGKILL);
	return NULL;
}

void watchdog_start(struct watchdog *watchdog, pid_t init, pid_t group)
{
	g_autofree char *path = g_strdup_printf("/proc/%d", init);

	watchdog->init_fd = open(path, O_PATH | O_CLOEXEC);
	watchdog->group = group;
	watchdog->thread = g_thread_new("watchdog", watch, watchdog);
}

void watchdog_stop(struct watchdog *watchdog)
{
	g_async_queue_push(watchdog->stop, watchdog);
	if (watchdog->thread)
		g_thread_join(g_steal_pointer(&watchdog->thread));
}

char *watchdog_finish(struct watchdog *watchdog)
{
	const int fds[] = { watchdog->output_fds[0], watchdog->output_fds[1], watchdog->init_fd };
	char *explanation = NULL;

	/* It may have written much and ended between two ticks. */
	if (watchdog_allows(watchdog, &watchdog->used)) {
		measure_output(watchdog);
		measure_disk(watchdog);
	}
	if (!watchdog_allows(watchdog, &watchdog->used))
		explanation = limit_explain(&watchdog->limits, watchdog->passed);
	for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
		if (fds[i] >= 0)
			close(fds[i]);
	g_async_queue_unref(watchdog->stop);
	g_strfreev(watchdog->folders);
	g_free(watchdog);
	return explanation;
}
