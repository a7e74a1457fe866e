// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/forks.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/harness/rewind.h"
#include "conformance/protocol/wire.h"
#include "conformance/protocol/digest.h"

/* The original may have to make this many forks within its limit of CPU time. */
#define MAX_POINTS 10000
/* The count is reported this often, so that a long sweep is not taken for a hang. */
#define POINTS_PER_REPORT 256
/* An endless loop is slow to find, and one that a patch brings may lie behind every point. */
#define MAX_ENDLESS_LOOPS 3
/* A new fork with a new mark costs about as much as running so many cycles again. */
#define MAX_REPEATED_CYCLES 100000

/* Shared by all forks. They run one at a time. */
static struct shared_state {
	struct sweep_point last_tried;
	bool reached_end;	  /* of the case, in that try */
	uint64_t repeated_cycles; /* from the mark to each point that its fork has tried */
	unsigned int endless_loops;
	unsigned int reported_count;
	uint64_t reported[256]; /* hashes of messages, as neighbouring points tend to fail alike */
} * shared;

static uint64_t points;
static bool in_fork;
static uint64_t cycle_of_mark;
static void (*report_of_case)(const struct message *message);

static bool is_new(const struct message *message)
{
	/* In other circumstances, the same text may have another cause. */
	const uint64_t hash = digest_hash(message_hash(message), &message->circumstances,
					  sizeof(message->circumstances));

	for (unsigned int i = 0; i < shared->reported_count; i++)
		if (shared->reported[i] == hash)
			return false;
	if (shared->reported_count < G_N_ELEMENTS(shared->reported))
		shared->reported[shared->reported_count++] = hash;
	return true;
}

static void report_from_fork(const struct message *message)
{
	if (message->kind == MESSAGE_LOG)
		return;
	shared->endless_loops += g_strcmp0(message->symptom, LINUX_ENDLESS_LOOP) == 0;
	if (is_new(message))
		report_of_case(message);
}

/*
 * Between two points a rewound fork repeats what its parent will do. The parent reports any failure
 * there, so that the order of messages is the same.
 */
static void leave_to_original(G_GNUC_UNUSED const struct message *message)
{
	ending_exit(EXIT_SUCCESS);
}

bool forks_run_child(struct harness *harness, int *status)
{
	const pid_t child = fork();

	if (child < 0)
		harness_give_up(harness, MESSAGE_ERROR, "cannot fork: %s", g_strerror(errno));
	if (child)
		TEMP_FAILURE_RETRY(waitpid(child, status, 0));
	else
		prctl(PR_SET_PDEATHSIG, SIGKILL);
	return !child;
}

/* A fork reports for itself, unless it dies. If that is between two tries, no point is to blame. */
static void judge_fork(int status)
{
	struct message message = { MESSAGE_FAILURE, "crash", .cpu = MESSAGE_NO_CPU };
	g_autofree char *text = NULL;

	if (!status || shared->reached_end)
		return;
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
		message.check = "hang";
		text = g_strdup("still running at the limit of its CPU time");
		shared->endless_loops = MAX_ENDLESS_LOOPS;
	} else {
		text = describe_wait_status("the case", status);
	}
	message.text = text;
	message.point = shared->last_tried.number;
	message.stacks[STACK_POINT] = shared->last_tried.stack;
	report_from_fork(&message);
}

static void map_shared_state(struct harness *harness)
{
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	if (shared == MAP_FAILED)
		harness_give_up(harness, MESSAGE_ERROR, "cannot share memory: %s",
				g_strerror(errno));
	report_of_case = harness->report;
}

static void begin_fork(struct harness *harness)
{
	ending_begin_fork();
	in_fork = true;
	harness->report = report_from_fork;
	cycle_of_mark = harness->machine.clock.cycle;
	shared->repeated_cycles = 0;
}

/* True in the process that is to try the point. A fork returns again, false, when it is rewound. */
static bool enter_point(struct harness *harness)
{
	/* A checkpoint saves time if this try reaches the end, as the last did, and has no log. */
	const bool wants_mark = shared->reached_end && !harness->job->log;
	int status = 0;

	shared->last_tried = harness->point;
	shared->reached_end = false;
	if (in_fork) {
		shared->repeated_cycles += harness->machine.clock.cycle - cycle_of_mark;
		harness->report = report_from_fork;
		return true;
	}
	if (!forks_run_child(harness, &status)) {
		judge_fork(status);
		return false;
	}
	begin_fork(harness);
	if (wants_mark)
		rewind_mark();
	if (!shared->reached_end)
		return true;
	harness->report = leave_to_original;
	return false;
}

/* A list of kernel actions or a timeline must come from a single run. */
static bool wants_forks(const struct job *job)
{
	return !job->point && (job->observation.kind == OBSERVE_NOTHING ||
			       job->observation.kind == OBSERVE_DIGEST);
}

bool forks_try_point(struct harness *harness)
{
	if (harness->point.number)
		return false;
	if (++points > MAX_POINTS)
		harness_give_up(harness, MESSAGE_ERROR,
				"a case can sweep %u points; split this one", MAX_POINTS);
	if (points == harness->job->point) {
		harness_mark_point(harness, points);
		return true;
	}
	if (!wants_forks(harness->job))
		return false;
	if (!shared)
		map_shared_state(harness);
	if (points > shared->last_tried.number) {
		if (shared->endless_loops >= MAX_ENDLESS_LOOPS)
			return false;
		harness_mark_point(harness, points);
		if (enter_point(harness))
			return true;
		harness->point = (struct sweep_point){ 0 };
	}
	if (points % POINTS_PER_REPORT == 0)
		forks_tell_count(harness);
	return false;
}

void forks_end_try(void)
{
	if (!in_fork)
		return;
	shared->reached_end = true;
	if (shared->repeated_cycles < MAX_REPEATED_CYCLES)
		rewind_to_mark();
}

void forks_tell_count(struct harness *harness)
{
	g_autofree char *text = g_strdup_printf("%" PRIu64 " points are swept", points);

	if (shared && !harness->point.number)
		harness->report(&(struct message){ MESSAGE_LOG, TAG_POINTS, text,
						   .cycle = harness->machine.clock.cycle,
						   .cpu = harness->cpu });
}

void forks_check_point(struct harness *harness)
{
	if (points < harness->job->point)
		harness_give_up(harness, MESSAGE_ERROR,
				"there is no point %" PRIu64 ": the case has %" PRIu64,
				harness->job->point, points);
}
